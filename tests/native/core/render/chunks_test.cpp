#include <doctest/doctest.h>

#include "core/render/stage.h"

using namespace orrery;
using namespace orrery::test;

namespace {

struct Tiled : DrawnScene {
  Node& floor = spawn({0, 0}, Backdrop{.image = image, .repeatX = true, .repeatY = true});
};

}  // namespace

TEST_CASE_FIXTURE(Tiled, "a chunk is painted when it comes into view, and then only shown") {
  move(camera).position += {10, 10};
  const Drawn first = draw();
  CHECK(first.chunks.size() == 4);
  CHECK(first.chunks.begin()->second.size() == 16 * 16);
  CHECK(first.lefts() == std::vector<float>{-10, 246, -10, 246});
  CHECK(draw().chunks.empty());
  move(camera).position.x += 200;
  CHECK(draw().chunks.size() == 2);
}

TEST_CASE_FIXTURE(Tiled, "chunks are painted again after a change of look, or a frame that was not played") {
  move(camera).position += {10, 10};
  draw();
  world.touch<Backdrop>(floor).opacity = 0.5;
  CHECK(draw().chunks.size() == 4);
  settings.serial++;
  CHECK(draw().chunks.size() == 4);
}

TEST_CASE_FIXTURE(Tiled, "chunks meet on whole device pixels at any zoom and pixel ratio") {
  move(camera).position.x = 10.37;
  world.touch<Camera>(camera).zoom = 1.3;
  settings.canvas = {.scale = {1.5, 1.5}, .clip = {0, 0, 600, 450}};
  const Drawn drawn = draw();
  const Quad& left = drawn.quads.at(0);
  const Quad& right = drawn.quads.at(1);
  CHECK(right.x == 280);
  CHECK(left.x + left.a == right.x);
}

TEST_CASE_FIXTURE(Tiled, "a distant view has coarser chunks instead of more") {
  world.touch<Camera>(camera).zoom = 0.001;
  const Drawn drawn = draw();
  // Halved nine times, a chunk spans 131,072 pixels and shows as 131.
  CHECK(drawn.quads.size() == 4 * 4);
}

TEST_CASE_FIXTURE(Tiled, "chunks ahead of a moving view are painted early, one a frame") {
  move(camera).position += {10, 10};
  draw();
  size_t painted = 0;
  for (int frame = 0; frame < 40; frame++) {
    move(camera).position.x += 5;
    const size_t count = draw().chunks.size();
    REQUIRE(count <= 1);
    painted += count;
  }
  CHECK(painted == 2);
}

TEST_CASE_FIXTURE(Tiled, "mosaics that follow each other and lie alike share their chunks") {
  move(camera).position += {10, 10};
  Node& front = world.create(NodeKind::layer, &scene);
  world.add<Layer>(front);
  const AssetId other = addImage("other.png", {16, 16});
  Node& stripe = spawn({0, 0}, Backdrop{.image = other, .repeatX = true}, &front);
  const Drawn drawn = draw();
  CHECK(drawn.quads.size() == 4);
  const std::vector<Quad>& first = drawn.chunks.begin()->second;
  CHECK(first.size() == 16 * 16 + 16);
  CHECK(first.back().image == static_cast<uint32_t>(other));

  SUBCASE("until something comes between them") {
    spawn({50, 50});
    const Drawn apart = draw();
    REQUIRE(apart.quads.size() == 4 + 1 + 2);
    CHECK(apart.quads[4].image == static_cast<uint32_t>(image));
  }
  SUBCASE("whatever moves between them out of view") {
    const Node& far = spawn({5000, 5000});
    draw();
    move(far).position.x++;
    CHECK(draw().quads.size() == 4);
  }
  SUBCASE("until one moves, fades or blends") {
    SUBCASE("position") { move(stripe).position.x = 1; }
    SUBCASE("parallax") { world.touch<Layer>(front).parallax.x = 0.5; }
    SUBCASE("opacity") { world.touch<Backdrop>(stripe).opacity = 0.5; }
    SUBCASE("blend") { world.touch<Layer>(front).blend = Blend::add; }
    CHECK(draw().quads.size() > 4);
  }
  SUBCASE("and a change to one repaints only where it lies") {
    world.touch<Backdrop>(stripe).tint = {255, 0, 0, 255};
    CHECK(draw().chunks.size() == 2);
  }
}
