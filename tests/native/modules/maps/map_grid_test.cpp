#include "modules/maps/map_grid.h"

#include <doctest/doctest.h>

namespace orrery {
namespace {

std::vector<MapGrid> everyKindOfGrid() {
  std::vector<MapGrid> grids{{.tileSize = {10, 14}},
                             {.orientation = Orientation::isometric, .tileSize = {111, 64}, .height = 5},
                             {.orientation = Orientation::oblique, .tileSize = {32, 32}, .skew = {16, -8}}};
  for (const Orientation orientation : {Orientation::staggered, Orientation::hexagonal}) {
    for (int kind = 0; kind < 4; ++kind) {
      grids.push_back({.orientation = orientation,
                       .tileSize = {61, 40},
                       .staggerX = kind < 2,
                       .staggerEven = kind % 2 == 0,
                       .hexSide = 15});
    }
  }
  return grids;
}

TEST_CASE("every point within a cell's outline converts to that cell, below zero too") {
  for (const MapGrid& grid : everyKindOfGrid()) {
    for (int32_t index = 0; index < 49; ++index) {
      const Cell cell{index % 7 - 3, index / 7 - 3};
      const Vec2 center = grid.center(cell);
      const std::vector<Vec2> corners = grid.outline(cell);
      for (size_t i = 0; i < corners.size(); ++i) {
        const Vec2 corner = corners[i] - center;
        const Vec2 next = corners[(i + 1) % corners.size()] - center;
        REQUIRE(cross(corner, next) > 0);
        REQUIRE(grid.cellAt(center + corner * 0.99) == cell);
        REQUIRE(grid.cellAt(center + (corner + next) * 0.495) == cell);
        REQUIRE(grid.cellAt(center + (corner + next) * 0.505) != cell);
      }
      const Vec2 anchor = grid.anchor(cell);
      REQUIRE(grid.cellsNear({anchor.x, anchor.y, 0, 0}).contains(cell));
    }
  }
}

TEST_CASE("an isometric map has its top corner at half its height in tile widths") {
  const MapGrid grid{.orientation = Orientation::isometric, .tileSize = {64, 32}, .width = 3, .height = 5};
  CHECK(grid.center({0, 0}) == Vec2{160, 16});
  CHECK(grid.bounds({0, 0, 3, 5}) == Rect{0, 0, 256, 128});
  CHECK(grid.objectSpace().apply({32, 0}) == Vec2{192, 16});
}

TEST_CASE("a staggered map rounds its size down to even, and keeps its parity below zero") {
  const MapGrid grid{.orientation = Orientation::staggered, .tileSize = {65, 33}};
  CHECK(grid.center({0, 0}) == Vec2{32, 16});
  CHECK(grid.center({0, -1}) == Vec2{64, 0});
  CHECK(grid.bounds({0, 0, 2, 3}) == Rect{0, 0, 160, 64});
}

TEST_CASE("an oblique map shifts each row and column by its skew") {
  const MapGrid grid{.orientation = Orientation::oblique, .tileSize = {32, 32}, .skew = {16, 8}};
  CHECK(grid.anchor({2, 0}) == Vec2{80, 48});
  CHECK(grid.bounds({0, 0, 4, 4}) == Rect{0, 0, 192, 160});
}

}  // namespace
}  // namespace orrery
