#include <doctest/doctest.h>

#include "core/render/stage.h"
#include "modules/maps/tile_map.h"

using namespace orrery;
using namespace orrery::test;

namespace {

/// Cells of 16×16 with a tile in each of two chunks. Tile 3 shows tiles 1 and 2 by turns, for 100 ms each.
struct Mapped : DrawnScene {
  Node& ground = spawn({0, 0}, TileMap{.map = addMap()});

  AssetId addMap() {
    auto map = std::make_shared<MapAsset>();
    map->tilesets.push_back({.image = addImage("tiles.png", {64, 16}), .columns = 4, .count = 4});
    map->tilesets[0].tiles[2].animation = {{0, 100}, {1, 200}};
    map->tileLayers.push_back({.name = "Ground"});
    map->tileLayers[0].cells.set({1, 2}, 1);
    map->tileLayers[0].cells.set({20, 2}, 3);
    map->finish();
    const AssetId id = assets.paths.intern("map.tmx");
    assets.set(id, map);
    return id;
  }

  void set(Cell cell, Gid gid) {
    REQUIRE(static_cast<bool>(world.touch<TileMap>(ground).setTile(assets, cell, gid)));
  }
};

}  // namespace

TEST_CASE_FIXTURE(Mapped, "only chunks that hold tiles are painted and shown") {
  const Drawn drawn = draw();
  CHECK(drawn.chunks.size() == 2);
  CHECK(drawn.lefts() == std::vector<float>{0, 256});
}

TEST_CASE_FIXTURE(Mapped, "an edit repaints only its own chunk") {
  draw();
  set({3, 4}, 2);
  const Drawn drawn = draw();
  REQUIRE(drawn.chunks.size() == 1);
  const Quad added = drawn.chunks.begin()->second.at(1);
  CHECK(std::array{added.x, added.y} == std::array<float, 2>{48, 64});
  CHECK(added.sourceX == 16);
}

TEST_CASE_FIXTURE(Mapped, "a tile set far outside the map is drawn, and an emptied chunk is not") {
  draw();
  set({-500, 0}, 1);
  set({1, 2}, 0);
  CHECK(draw().lefts() == std::vector<float>{256});
  move(camera).position.x -= 8192;
  CHECK(draw().lefts() == std::vector<float>{0});
}

TEST_CASE_FIXTURE(Mapped, "an animated tile repaints its chunk only when its frame changes") {
  draw();
  settings.time = 0.09;
  CHECK(draw().chunks.empty());
  settings.time = 0.11;
  const Drawn drawn = draw();
  REQUIRE(drawn.chunks.size() == 1);
  CHECK(drawn.chunks.begin()->second.at(0).sourceX == 16);
  settings.time = 0;
  CHECK(draw().chunks.size() == 2);
}

TEST_CASE_FIXTURE(Mapped, "a still sprite of an animated tile goes on changing") {
  world.touch<TileMap>(ground).visible = false;
  spawn({50, 50}, Sprite{.image = world.get<TileMap>(ground)->map, .frame = 3});
  CHECK(draw().quads.at(0).sourceX == 0);
  settings.time = 0.11;
  CHECK(draw().quads.at(0).sourceX == 16);
}
