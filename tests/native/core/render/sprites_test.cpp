#include <doctest/doctest.h>

#include "core/render/stage.h"

using namespace orrery;
using namespace orrery::test;

namespace {

using Numbers = std::vector<float>;

Numbers placeOf(const Quad& quad) { return {quad.a, quad.b, quad.c, quad.d, quad.x, quad.y}; }
std::vector<int> sourceOf(const Quad& quad) {
  return {quad.sourceX, quad.sourceY, quad.sourceWidth, quad.sourceHeight};
}

}  // namespace

TEST_CASE_FIXTURE(DrawnScene, "a sprite is centred, at its image's size unless it has its own") {
  spawn({100, 50}, Sprite{.image = image});
  spawn({100, 50}, Sprite{.image = image, .size = {40, 0}});
  const Drawn drawn = draw();
  CHECK(placeOf(drawn.quads.at(0)) == Numbers{16, 0, 0, 16, 92, 42});
  CHECK(placeOf(drawn.quads.at(1)) == Numbers{40, 0, 0, 16, 80, 42});
}

TEST_CASE_FIXTURE(DrawnScene, "a trimmed frame is flipped within its whole picture") {
  const AssetId atlas =
      addAtlas({.image = image, .source = {0, 0, 20, 8}, .size = {64, 8}, .trim = {10, 0, 20, 8}});
  spawn({32, 4}, Sprite{.image = atlas, .flipX = true});
  CHECK(placeOf(draw().quads.at(0)) == Numbers{-20, 0, 0, 8, 54, 0});
}

TEST_CASE_FIXTURE(DrawnScene, "a frame stored turned is sampled on its side and drawn upright") {
  const AssetId atlas = addAtlas(
      {.image = image, .source = {2, 3, 58, 37}, .rotated = true, .size = {37, 58}, .trim = {0, 0, 37, 58}});
  spawn({0, 0}, Sprite{.image = atlas, .origin = {0, 0}});
  const Quad quad = draw().quads.at(0);
  CHECK(sourceOf(quad) == std::vector{2, 3, 58, 37});
  // Turning clockwise took the picture's bottom left corner to the top left.
  CHECK(placeOf(quad) == Numbers{0, -58, 37, 0, 0, 58});
}

TEST_CASE_FIXTURE(DrawnScene, "a nine-slice keeps its corners and stretches between them") {
  Node& panel = spawn({10, 10}, Sprite{.image = image, .size = {100, 50}, .origin = {0, 0}});
  world.add(panel, NineSlice{2, 3, 4, 5});
  const Drawn drawn = draw();
  REQUIRE(drawn.quads.size() == 9);
  CHECK(sourceOf(drawn.quads[4]) == std::vector{2, 3, 10, 8});
  CHECK(placeOf(drawn.quads[4]) == Numbers{94, 0, 0, 42, 12, 13});
  CHECK(sourceOf(drawn.quads[8]) == std::vector{12, 11, 4, 5});
  CHECK(placeOf(drawn.quads[8]) == Numbers{4, 0, 0, 5, 106, 55});
}

TEST_CASE_FIXTURE(DrawnScene, "a nine-slice of a turned frame takes its corners from where they are stored") {
  const AssetId atlas = addAtlas({.image = image,
                                  .source = {0, 0, 12, 16},
                                  .rotated = true,
                                  .size = {16, 12},
                                  .trim = {0, 0, 16, 12},
                                  .borders = {2, 3, 4, 5}});
  world.add<NineSlice>(spawn({0, 0}, Sprite{.image = atlas, .size = {100, 50}, .origin = {0, 0}}));
  const Quad topLeft = draw().quads.at(0);
  CHECK(sourceOf(topLeft) == std::vector{9, 0, 3, 2});
  CHECK(placeOf(topLeft) == Numbers{0, -3, 2, 0, 0, 3});
}
