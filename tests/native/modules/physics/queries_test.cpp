#include "modules/physics/stage.h"

using namespace orrery;

TEST_CASE("a ray gives the nearest surface, exactly, and skips the collider that it starts in") {
  Arena stage;
  const Node& scene = *stage.layer.parent;
  stage.add({0, 0}, box16);
  stage.add({200, 0}, box16);
  Node& ball = stage.add({100, -3}, Collider{.shape = ColliderShape::circle, .radius = 5});
  const auto hit = stage.physics.raycast(scene, {0, 0}, {1000, 0});
  REQUIRE(hit);
  CHECK(hit->entity == &ball);
  CHECK(hit->distance == exactly(96));
  CHECK(length(hit->normal - Vec2{-0.8, 0.6}) < 1e-4);
  CHECK(stage.physics.raycast(scene, {0, 0}, {1000, 0}, {.ignored = &ball})->point == Vec2{192, 0});
  CHECK_FALSE(stage.physics.raycast(scene, {0, 0}, {95, 0}));
  CHECK_FALSE(stage.physics.raycast(scene, {50, 0}, {50, 0}));
}

TEST_CASE("a ray hits tiles on a seam, along a long diagonal, and one-way ones only from above") {
  Arena stage;
  const Node& scene = *stage.layer.parent;
  stage.addMap({"##--"}, {0, 100});
  CHECK(stage.physics.raycast(scene, {16, 0}, {16, 500})->normal == Vec2{0, -1});
  CHECK(length(stage.physics.raycast(scene, {8 - 1e6, 100 - 1e6}, {8 + 1e6, 100 + 1e6})->point -
               Vec2{8, 100}) < 1e-6);
  CHECK(stage.physics.raycast(scene, {40, 0}, {40, 500})->distance == 100);
  CHECK_FALSE(stage.physics.raycast(scene, {40, 500}, {40, 0}));
}

TEST_CASE("a ray hits a chain from either side") {
  Arena stage;
  stage.add({0, 0}, Collider{.shape = ColliderShape::chain, .points = pointList({{0, -10}, {0, 10}})});
  CHECK(stage.physics.raycast(*stage.layer.parent, {-7, 1}, {9, 3})->normal == Vec2{-1, 0});
  CHECK(stage.physics.raycast(*stage.layer.parent, {9, 3}, {-7, 1})->normal == Vec2{1, 0});
}

TEST_CASE("an area finds each body once, by its true shape") {
  Arena stage;
  const auto find = [&](const Rect& area, double radius = 0) {
    return stage.physics.queryArea(*stage.layer.parent, area, radius);
  };
  Node& body = stage.add({0, 0}, Body{}, circle16);
  stage.addTo(body, {10, 0}, circle16);
  Node& map = stage.addMap({"# ", "##"}, {100, 0});
  CHECK(find({-1e9, -1e9, 2e9, 2e9}) == std::vector{&body, &map});
  CHECK(find({-7, -7, 0, 0}).empty());
  CHECK(find({-7, -7, 0, 0}, 2) == std::vector{&body});
  CHECK(find({116, 20, 0, 0}) == std::vector{&map});
  CHECK(find({116, 0, 16, 16}).empty());
}

TEST_CASE("an impulse off centre spins a body as the formula says") {
  Arena stage({0, 0});
  Node& plank = stage.add({0, 0}, Body{}, Collider{.size = {40, 30}, .density = 2});
  CHECK(stage.physics.massOf(plank) == exactly(2400));
  CHECK(stage.physics.applyImpulse(plank, {0, 24000}, Vec2{20, 0}));
  stage.run(1);
  CHECK(stage.read<Body>(plank).velocity.y == Within{10, 1e-4});
  CHECK(stage.read<Body>(plank).angularVelocity == Within{20 * 24000 / (2400 * 2500 / 12.0), 1e-4});
}
