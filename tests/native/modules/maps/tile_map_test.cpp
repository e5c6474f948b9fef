#include "modules/maps/tile_map.h"

#include <doctest/doctest.h>

namespace orrery {
namespace {

/// A map with one empty layer and a sheet of four tiles, and an entity's TileMap of it.
struct Tiles {
  explicit Tiles(Vec2 cellSize = {16, 16}, Vec2 tileSize = {16, 16}) {
    map->grid.tileSize = cellSize;
    map->tilesets.push_back(
        {.image = paths.intern("sheet.png"), .tileSize = tileSize, .columns = 2, .count = 4});
    map->tileLayers.push_back({.name = "Ground"});
    assets.set(tileMap.map, map);
  }

  [[nodiscard]] Cells& cells() const { return map->tileLayers[0].cells; }
  [[nodiscard]] Tileset& tileset() const { return map->tilesets[0]; }
  TileMapView view() {
    map->finish();
    return *TileMapView::require(tileMap, assets);
  }
  std::vector<TileQuad> quads(const Rect& region = {-1000, -1000, 2000, 2000}, double time = 0) {
    std::vector<TileQuad> out;
    nextChange = view().quadsIn(region, time, out);
    return out;
  }
  std::vector<TileShape> shapes(Cell cell) {
    std::vector<TileShape> out;
    view().shapesAt(cell, out);
    return out;
  }

  AssetPaths paths;
  Assets assets{paths};
  std::shared_ptr<MapAsset> map = std::make_shared<MapAsset>();
  TileMap tileMap{.map = paths.intern("level.tmx")};
  double nextChange = 0;
};

Rect covered(const TileQuad& quad) { return quad.placement.bounds({0, 0, 1, 1}); }

/// How a tile with the pixels AB/CD shows in cell (0, 0).
std::string shown(Gid gid) {
  Tiles tiles({2, 2}, {2, 2});
  tiles.cells().set({0, 0}, gid);
  const Matrix toTile = tiles.quads().at(0).placement.inverse();
  std::string letters;
  for (const Vec2 pixel : {Vec2{0.5, 0.5}, {1.5, 0.5}, {0.5, 1.5}, {1.5, 1.5}}) {
    const Vec2 at = toTile.apply(pixel);
    letters += "ABCD"[(at.x > 0.5 ? 1 : 0) + (at.y > 0.5 ? 2 : 0)];
  }
  return letters;
}

TEST_CASE("a tile flips diagonally first, then horizontally, then vertically") {
  CHECK(shown(0x00000001) == "ABCD");
  CHECK(shown(0x80000001) == "BADC");
  CHECK(shown(0x40000001) == "CDAB");
  CHECK(shown(0x20000001) == "ACBD");
  CHECK(shown(0xA0000001) == "CADB");
  CHECK(shown(0x60000001) == "BDAC");
  CHECK(shown(0x10000001) == "ABCD");
}

TEST_CASE("a tile that is not square swaps its sides and keeps its bottom left corner") {
  Tiles tiles({16, 16}, {16, 48});
  tiles.cells().set({1, 1}, 1 | flippedDiagonally);
  CHECK(covered(tiles.quads().at(0)) == Rect{16, 16, 48, 16});
  CHECK(tiles.quads({60, 20, 10, 10}).size() == 1);
}

TEST_CASE("an oversized tile overhangs its cell and is found from there") {
  Tiles tiles({32, 32}, {70, 70});
  tiles.cells().set({0, 2}, 1);
  CHECK(covered(tiles.quads({60, 0, 100, 100}).at(0)) == Rect{0, 26, 70, 70});
  CHECK(tiles.quads({70, 0, 100, 100}).empty());
}

TEST_CASE("a tileset that fits the grid scales its tiles and its offset") {
  Tiles tiles({16, 16}, {32, 64});
  tiles.tileset().fitsGrid = true;
  tiles.tileset().offset = {4, 8};
  tiles.cells().set({0, 0}, 1);
  CHECK(covered(tiles.quads().at(0)) == Rect{2, 2, 16, 16});
  tiles.tileset().keepsAspect = true;
  CHECK(covered(tiles.quads().at(0)) == Rect{5, 2, 8, 16});
}

TEST_CASE("tiles come in the map's render order, across blocks") {
  Tiles tiles;
  const std::vector<CellValue> placed{{{-1, -1}, 1}, {{20, -1}, 2}, {{-1, 0}, 3}, {{20, 0}, 4}};
  for (const auto& [cell, gid] : placed) tiles.cells().set(cell, gid);
  CHECK(tiles.view().tilesIn(allCells) == placed);
  tiles.map->grid.drawsUpward = true;
  CHECK(tiles.view().tilesIn(allCells) == std::vector{placed[2], placed[3], placed[0], placed[1]});
  CHECK(tiles.view().tilesIn({0, -5, 30, 0}) == std::vector{placed[1]});
}

TEST_CASE("an animation has its own durations, and says when it next changes") {
  Tiles tiles;
  tiles.tileset().tiles[0].animation = {{1, 100}, {2, 400}};
  tiles.cells().set({0, 0}, 1);
  tiles.cells().set({5, 0}, 4);
  const Rect first{0, 0, 16, 16};
  CHECK(tiles.quads(first, 0).at(0).source == Rect{16, 0, 16, 16});
  CHECK(tiles.nextChange == 0.1);
  CHECK(tiles.quads(first, 0.1).at(0).source == Rect{0, 16, 16, 16});
  CHECK(tiles.quads(first, 0.45).at(0).source == Rect{16, 0, 16, 16});
  CHECK(tiles.nextChange == 0.5);
  CHECK(tiles.quads({80, 0, 16, 16}).size() == 1);
  CHECK(tiles.nextChange == never);
}

TEST_CASE("an edit belongs to one entity, and undoing it leaves no trace") {
  Tiles tiles;
  tiles.cells().set({1, 1}, 2);
  const TileMap other = tiles.tileMap;
  REQUIRE(tiles.tileMap.setTile(tiles.assets, {1, 1}, 0));
  REQUIRE(tiles.tileMap.setTile(tiles.assets, {-40, 3}, 3));
  CHECK(tiles.view().tilesIn(allCells) == std::vector<CellValue>{{{-40, 3}, 3}});
  CHECK(tiles.view().blocks().size() == 2);
  CHECK(TileMapView::require(other, tiles.assets)->at({1, 1}) == 2);
  CHECK(tiles.tileMap.edits.digest() != other.edits.digest());

  const uint32_t seen = tiles.tileMap.edits.revision();
  REQUIRE(tiles.tileMap.setTile(tiles.assets, {-40, 3}, 0));
  std::vector<CellBox> changed;
  tiles.tileMap.edits.blocksChangedSince(seen, changed);
  CHECK(changed == std::vector<CellBox>{{-48, 0, -32, 16}});
  REQUIRE(tiles.tileMap.setTile(tiles.assets, {1, 1}, 2));
  CHECK(tiles.tileMap.edits.list().empty());
  CHECK(tiles.tileMap.edits.digest() == other.edits.digest());
}

TEST_CASE("a gid with no tile, or a layer that the map lacks, is refused") {
  Tiles tiles;
  CHECK(tiles.tileMap.setTile(tiles.assets, {0, 0}, 5).error().text ==
        "No tileset of \"level.tmx\" has a tile with the gid 5.");
  tiles.tileMap.layer = "Grund";
  CHECK(tiles.tileMap.setTile(tiles.assets, {0, 0}, 1).error().text ==
        "\"level.tmx\" has no tile layer named \"Grund\". Did you mean \"Ground\"?");
}

TEST_CASE("a cell collides as its outline, or as its tile's shapes flipped and offset") {
  Tiles tiles;
  tiles.tileset().offset = {0, 2};
  tiles.tileset().tiles[1].shapes = {{.points = {{16, 0}, {16, 16}, {0, 16}}, .oneWay = true}};
  tiles.cells().set({0, 0}, 1);
  tiles.cells().set({1, 0}, 2 | flippedX);
  CHECK(tiles.shapes({0, 0}).at(0).points == std::vector<Vec2>{{0, 0}, {16, 0}, {16, 16}, {0, 16}});
  CHECK(tiles.shapes({1, 0}).at(0).points == std::vector<Vec2>{{32, 18}, {16, 18}, {16, 2}});
  CHECK(tiles.shapes({1, 0}).at(0).oneWay);
  CHECK(tiles.shapes({2, 0}).empty());
}

}  // namespace
}  // namespace orrery
