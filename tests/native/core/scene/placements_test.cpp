#include "core/scene/placements.h"

#include <doctest/doctest.h>

#include "core/scene/scene_plan.h"

using namespace orrery;

namespace {

struct Fixture {
  World world;
  Placements placements{world};
  Node* parent;
  Node* child;

  Fixture() {
    defineSceneComponents(world);
    Node& layer = *buildScene(world, {}, "scene", {100, 100}).firstChild;
    parent = &createEntity(world, layer, {}, "parent");
    child = &createEntity(world, *parent, {}, "child");
    world.touch<Transform>(*child).position = {1, 0};
  }
  void tickTo(const Pose& pose) {
    placements.catchUp();
    placements.rest();
    world.touch<Transform>(*parent).setPose(pose);
    placements.endTick();
  }
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "a frame between ticks shows a child part of the way that its parent took it") {
  tickTo({{8, 0}});
  CHECK(placements.at(*child, 0.25).position == Vec2{3, 0});
  CHECK(placements.at(*child, 1).position == Vec2{9, 0});
  tickTo({{8, 0}});
  CHECK_FALSE(placements.isMoving(*child));
}

TEST_CASE_FIXTURE(Fixture, "a change between ticks, or a snap, shows at once") {
  tickTo({{8, 0}});
  world.touch<Transform>(*parent).position = {50, 0};
  placements.catchUp();
  CHECK(placements.at(*child, 0).position == Vec2{51, 0});

  placements.catchUp();
  placements.rest();
  world.touch<Transform>(*parent).position = {90, 0};
  placements.snap(*parent);
  placements.endTick();
  CHECK(placements.at(*child, 0).position == Vec2{91, 0});
}

TEST_CASE_FIXTURE(Fixture, "an angle that wraps turns the short way, and a flip does not squash") {
  tickTo({{}, 3, {1, 1}});
  tickTo({{}, -3, {-1, 3}});
  const Pose half = placements.at(*parent, 0.5);
  CHECK(half.rotation == doctest::Approx(pi));
  CHECK(half.scale == Vec2{-1, 2});
}
