#include <doctest/doctest.h>

#include <random>

#include "core/render/stage.h"
#include "core/scene/shape.h"

// From the sanitizers, whose header not every compiler installs.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, size_t),
                                                         void (*)(const volatile void*));

using namespace orrery;
using namespace orrery::test;
using Lefts = std::vector<float>;

TEST_CASE_FIXTURE(DrawnScene, "entities are drawn by layer, then z, then tree order") {
  Node& front = world.create(NodeKind::layer, &scene);
  world.add<Layer>(front);
  move(spawn({70, 0}, &front)).z = -9;
  Node& first = spawn({10, 0});
  Node& second = spawn({20, 0});
  Node& child = spawn({1, 0}, &first);
  spawn({2, 0}, &first);
  spawn({30, 0}, &child);
  CHECK(draw().lefts() == Lefts{10, 11, 41, 12, 20, 70});
  move(child).z = 1;
  move(second).z = -1;
  CHECK(draw().lefts() == Lefts{20, 10, 12, 11, 41, 70});
}

TEST_CASE_FIXTURE(DrawnScene, "a frame shows poses between those of two ticks") {
  Node& entity = spawn({10, 0});
  placements.catchUp();
  placements.rest();
  move(entity).position.x = 30;
  placements.endTick();
  settings.alpha = 0.25;
  CHECK(draw().lefts() == Lefts{15});
  settings.alpha = 1;
  CHECK(draw().lefts() == Lefts{30});
}

TEST_CASE_FIXTURE(DrawnScene, "a layer shifts by its parallax, and passes on its opacity and blend mode") {
  spawn({100, 0}, Sprite{.image = image, .origin = {0, 0}, .opacity = 0.5});
  world.touch<Layer>(layer) = {
      .parallax = {0.25, 1}, .parallaxOrigin = {200, 150}, .opacity = 0.4, .blend = Blend::add};
  move(camera).position.x += 80;
  const Drawn drawn = draw();
  CHECK(drawn.lefts() == Lefts{80});
  CHECK(drawn.quads[0].color == 0x33ffffff);
  CHECK(drawn.runs[0].blend == 1);
}

TEST_CASE_FIXTURE(DrawnScene, "a camera turned far from the origin keeps the point at its centre") {
  const Vec2 far{3e9, -7e9};
  spawn(far);
  move(camera) = {.position = far, .rotation = 0.7};
  const Quad quad = draw().quads.at(0);
  CHECK(quad.x == doctest::Approx(200));
  CHECK(quad.y == doctest::Approx(150));
  CHECK(quad.b == doctest::Approx(-16 * std::sin(0.7)));
}

TEST_CASE_FIXTURE(DrawnScene, "pixel art is floored to the screen's pixels before the pixel ratio applies") {
  spawn({10.9, -0.1});
  settings.canvas = {.scale = {2, 2}, .clip = {0, 0, 800, 600}};
  CHECK(draw().quads.at(0).x == doctest::Approx(21.8));
  settings.canvas.pixelArt = true;
  const Quad quad = draw().quads.at(0);
  CHECK(std::array{quad.x, quad.y, quad.a, quad.d} == std::array<float, 4>{20, -2, 32, 32});
}

TEST_CASE_FIXTURE(DrawnScene, "a run ends where the blend mode changes or something else is drawn") {
  using commands::Op;
  spawn({0, 0});
  spawn({30, 40});
  spawn({50, 50}, Shape{});
  spawn({0, 0});
  spawn({0, 0}, Sprite{.image = image, .blend = Blend::multiply});
  const Drawn drawn = draw();
  CHECK(drawn.ops == std::vector{Op::quads, Op::shape, Op::quads, Op::quads});
  const commands::Run& run = drawn.runs[0];
  CHECK(std::array{run.box.left, run.box.top, run.box.right, run.box.bottom} == std::array{0, 0, 46, 56});
  CHECK(run.pixels[0] == 512);
  CHECK(drawn.runs[2].batch == static_cast<uint32_t>(Batching::never));
}

TEST_CASE_FIXTURE(DrawnScene, "a still sprite whose image arrives late is found by its real size") {
  spawn({-900, 0}, Sprite{.image = assets.paths.intern("wide.png"), .origin = {0, 0}});
  CHECK(draw().quads.empty());
  addImage("wide.png", {1000, 10});
  CHECK(draw().lefts() == Lefts{-900});
}

TEST_CASE_FIXTURE(DrawnScene,
                  "culling never changes what is drawn, however entities come, go, move and rest") {
  std::mt19937 random(5);
  const auto anywhere = [&] {
    return Vec2{static_cast<double>(random() % 1200) - 400, static_cast<double>(random() % 900) - 300};
  };
  Node& front = world.create(NodeKind::layer, &scene);
  world.add<Layer>(front);
  std::vector<Node*> entities;
  for (int frame = 0; frame < 400; frame++) {
    for (auto changes = random() % 5; changes > 0; changes--) {
      entities.push_back(&spawn(anywhere()));
      const size_t index = random() % entities.size();
      Node& entity = *entities[index];
      const auto change = random() % 6;
      if (change == 0) move(entity).position = anywhere();
      if (change == 1) world.setActive(entity, !entity.active);
      if (change == 2) world.attach(entity, entity.layer == &layer ? front : layer);
      if (change == 3) world.touch<Sprite>(entity).size = {600, 16};
      if (change >= 4) {
        world.destroy(entity);
        entities.erase(entities.begin() + static_cast<ptrdiff_t>(index));
      }
      world.commit();
    }
    if (frame % 50 == 0) move(camera).position = anywhere();

    const Vec2 corner = transformOf(camera).position - size / 2;
    Lefts expected;
    forEachInTree(scene, [&](const Node& node) {
      if (!node.is(NodeKind::entity) || !node.enabled) return;
      const Vec2 at = transformOf(node).position - corner;
      const Rect box{at.x, at.y, std::max(16.0, world.get<Sprite>(node)->size.x), 16};
      if (box.overlaps({0, 0, size.x, size.y})) expected.push_back(static_cast<float>(at.x));
    });
    REQUIRE(draw().lefts() == expected);
  }
}

TEST_CASE_FIXTURE(DrawnScene, "a steady frame allocates nothing") {
  static int allocations = 0;
  std::vector<Node*> movers;
  for (int i = 0; i < 100; i++) {
    spawn({i * 7.0, 20});
    movers.push_back(&spawn({i * 3.0, 50}));
  }
  spawn({0, 0}, Shape{});
  spawn({0, 0}, Backdrop{.image = image, .repeatX = true});
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; frame++) {
      for (const Node* mover : movers) move(*mover).z = (mover->slot * 7 + frame) % 11;
      settings.serial++;
      renderer.beginFrame(settings, screens.current());
      renderer.drawSection(*screens.current().firstChild);
    }
  };
  play(20);
  REQUIRE(__sanitizer_install_malloc_and_free_hooks([](const volatile void*, size_t) { allocations++; },
                                                    [](const volatile void*) {}) != 0);
  const int before = allocations;
  play(100);
  CHECK(allocations == before);
}
