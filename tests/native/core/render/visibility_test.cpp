#include "core/render/visibility.h"

#include <doctest/doctest.h>

#include "core/render/stage.h"

using namespace orrery;
using namespace orrery::test;

TEST_CASE_FIXTURE(DrawnScene, "a distant entity is looked at only while it keeps changing") {
  Chunks chunks;
  Entities entities(world, assets, placements, chunks);
  Visibility visibility(world, placements, entities);
  const Node& distant = spawn({5000, 0});
  const auto candidates = [&](double left = 0) {
    placements.catchUp();
    entities.beginFrame(0);
    visibility.takeInChanges(nullptr);
    return visibility.near(layer, {left, 0, 400, 300}).size();
  };

  CHECK(candidates() == 0);
  move(distant).position.y++;
  CHECK(candidates() == 1);
  for (int frame = 0; frame < 100; frame++) candidates();
  CHECK(candidates() == 0);
  CHECK(candidates(4900) == 1);
}

TEST_CASE_FIXTURE(DrawnScene, "a still sprite shows each kind of change at once") {
  Node& parent = spawn({10, 0});
  Node& child = spawn({20, 0}, &parent);
  for (int frame = 0; frame < 40; frame++) draw();
  SUBCASE("its own") {
    world.touch<Sprite>(child).opacity = 0.2;
    CHECK(draw().quads.at(1).color == 0x33ffffff);
  }
  SUBCASE("its parent's") {
    move(parent).position.x = 50;
    CHECK(draw().lefts() == std::vector<float>{50, 70});
  }
  SUBCASE("its layer's") {
    world.touch<Layer>(layer).opacity = 0.2;
    CHECK(draw().quads.at(1).color == 0x33ffffff);
  }
  SUBCASE("its image's") {
    addImage("tile.png", {8, 8});
    CHECK(draw().quads.at(1).a == 8);
  }
  SUBCASE("a turn of the camera") {
    move(camera).rotation = 0.01;
    CHECK(draw().quads.back().b < 0);
  }
  SUBCASE("a new component") {
    world.add(child, NineSlice{2, 2, 2, 2});
    CHECK(draw().quads.size() == 10);
  }
  SUBCASE("the loss of its Sprite") {
    world.remove(*child.firstRow->next);
    world.commit();
    CHECK(draw().lefts() == std::vector<float>{10});
  }
  SUBCASE("its end") {
    world.destroy(child);
    world.commit();
    CHECK(draw().lefts() == std::vector<float>{10});
  }
}

TEST_CASE_FIXTURE(DrawnScene, "still sprites come into a creeping view on time") {
  for (int i = 0; i < 100; i++) spawn({i * 16.0, 0});
  for (int step = 0; step < 200; step++) {
    REQUIRE(draw().quads.size() == (step * 3 % 16 == 0 ? 25 : 26));
    move(camera).position.x += 3;
  }
}
