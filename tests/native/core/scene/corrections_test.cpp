#include "core/scene/corrections.h"

#include <doctest/doctest.h>

#include "core/scene/scene_plan.h"

using namespace orrery;

namespace {

struct Rollback {
  World world;
  Corrections corrections{world};
  Node* layer;
  Node* runner;

  Rollback() {
    defineSceneComponents(world);
    layer = buildScene(world, {}, "scene", {100, 100}).firstChild;
    runner = &createEntity(world, *layer, {}, "runner");
    corrections.longestGap = 50;
    corrections.kept = 0.5;
    keep(Archive::Part::choices, [] {});
  }
  void keep(Archive::Part part, auto change) {
    Archive written(static_cast<uint8_t>(part));
    corrections.carry(written);
    change();
    Archive read(std::move(written.bytes()));
    corrections.carry(read);
  }
  void correct(Node& node, double x) {
    keep(Archive::Part::picture, [&] { world.touch<Transform>(node).position = {x, 0}; });
  }
  double drawnX(const Node& node) { return corrections.poseOf(node, *world.get<Transform>(node)).position.x; }
};

}  // namespace

TEST_CASE_FIXTURE(Rollback, "a corrected entity is drawn where it was, and closes the gap tick by tick") {
  correct(*runner, 16);
  CHECK(drawnX(*runner) == 0);
  corrections.shrink();
  CHECK(drawnX(*runner) == 8);
  for (int tick = 0; tick < 10; ++tick) corrections.shrink();
  CHECK(drawnX(*runner) == 16);
}

TEST_CASE_FIXTURE(Rollback, "a second correction starts from where the entity was being drawn") {
  correct(*runner, 16);
  corrections.shrink();
  correct(*runner, 40);
  CHECK(drawnX(*runner) == 8);
}

TEST_CASE_FIXTURE(Rollback, "a long correction is a jump") {
  correct(*runner, 51);
  CHECK(drawnX(*runner) == 51);
}

TEST_CASE_FIXTURE(Rollback, "an entity whose id may have stood for another is not eased") {
  Node& shot = createEntity(world, *layer, {}, "shot");
  correct(shot, 16);
  CHECK(drawnX(shot) == 16);
}
