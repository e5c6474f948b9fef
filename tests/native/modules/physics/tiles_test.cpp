#include "modules/physics/shapes/outline.h"
#include "modules/physics/stage.h"

using namespace orrery;

TEST_CASE("the outline of a square and a slope beside it has no inner side, and one bottom") {
  OutlineMerger outline;
  for (const auto& shape :
       {std::vector<Vec2>{{0, 0}, {16, 0}, {16, 16}, {0, 16}}, {{16, 8}, {32, 16}, {16, 16}}}) {
    for (size_t i = 0; i < shape.size(); ++i) outline.add(shape[i], shape[(i + 1) % shape.size()], true);
  }
  std::vector<Edge> edges;
  outline.appendTo(edges, false);
  CHECK(edges.size() == 5);
  CHECK(std::ranges::count_if(
            edges, [](const Edge& e) { return e.from == Vec2{32, 16} && e.to == Vec2{0, 16}; }) == 1);
  CHECK(std::ranges::count_if(
            edges, [](const Edge& e) { return e.from == Vec2{16, 0} && e.to == Vec2{16, 8}; }) == 1);
}

TEST_CASE("removing a tile drops what stood on it, and leaves its neighbours' contacts alone") {
  Arena stage;
  Node& map = stage.addMap({"######"}, {0, 100});
  const Collider small{.size = {10, 16}};
  Node& dropped = stage.add({24, 92}, Body{}, small);
  Node& kept = stage.add({40, 92}, Body{}, small);
  Node& hero = stage.add({8, 92}, Character{}, small);
  stage.run(90);
  REQUIRE(stage.edit<TileMap>(map).setTile(stage.assets, {1, 0}, 0));
  stage.run(60);
  CHECK(at(dropped).y > 300);
  CHECK(stage.heard(dropped, map) == "+-");
  CHECK(length(at(kept) - Vec2{40, 92}) < 0.1);
  CHECK(stage.heard(kept, map) == "+");
  CHECK(stage.heard(hero, map) == "+");
}

TEST_CASE("a tile that is set far outside the map collides") {
  Arena stage;
  Node& map = stage.addMap({"#"});
  Node& box = stage.add({-1592, 0}, Body{}, box16);
  stage.run(5);
  REQUIRE(stage.edit<TileMap>(map).setTile(stage.assets, {-100, 20}, 1));
  stage.run(120);
  CHECK(at(box).y == Within{312, 0.1});
}

TEST_CASE("a flipped slope leans the other way") {
  Arena stage;
  Node& map = stage.addMap({"/"});
  REQUIRE(stage.edit<TileMap>(map).setTile(stage.assets, {0, 0}, 0x80000002));
  Node& hero = stage.add({5, -20}, Character{}, Collider{.size = {2, 2}});
  stage.run(30);
  CHECK(at(hero).y == exactly(3));
}

TEST_CASE("a map collides as it is scaled and mirrored, and only while it is solid") {
  Arena stage;
  Node& map = stage.addMap({"  ", " #"});
  stage.edit<Transform>(map).scale = {-2, 3};
  Node& box = stage.add({-55, 0}, Body{}, box16);
  Node& hero = stage.add({-36, 0}, Character{}, box16);
  stage.run(90);
  CHECK(at(box).y == Within{40, 0.1});
  CHECK(at(hero).y == 40);
  stage.edit<TileMap>(map).solid = false;
  stage.run(60);
  CHECK(at(box).y > 300);
  CHECK(at(hero).y > 300);
}

TEST_CASE("a Collider beside a TileMap is the surface of its tiles") {
  Arena stage;
  Node& map = stage.addMap({"##", "##", "##"}, {0, 100});
  stage.world.add(map, Collider{.sensor = true});
  Node& box = stage.add({16, 80}, Body{}, Collider{.size = {4, 4}});
  stage.run(60);
  CHECK(stage.heard(box, map) == "+-");
  CHECK(at(box).y > 300);
}

TEST_CASE("a box slides without a hop at the far corner of a map of 1000 by 1000 tiles") {
  Arena stage;
  auto map = stage.makeMap();
  for (int32_t y = 0; y < 1000; ++y) {
    for (int32_t x = 0; x < 1000; ++x) {
      if (y == 999 || (y < 990 && (x + y) % 2 == 0)) map->tileLayers[0].cells.set({x, y}, 1);
    }
  }
  stage.addMap(map);
  Node& box =
      stage.add({15000, 15976}, Body{.velocity = {100, 0}}, Collider{.size = {16, 16}, .friction = 0});
  stage.run(300, [&] { REQUIRE(at(box).y == Within{15976, 0.1}); });
  CHECK(at(box).x == Within{15500, 0.5});
}
