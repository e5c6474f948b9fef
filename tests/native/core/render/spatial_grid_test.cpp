#include "core/render/spatial_grid.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <random>

using namespace orrery;

TEST_CASE("a query finds whatever a search of every item finds, once, as items come and go") {
  std::mt19937 random(3);
  const auto anyRect = [&] {
    const auto place = [&] { return static_cast<double>(random() % 20000) - 10000; };
    const auto size = [&] {
      return std::ldexp(1 + static_cast<double>(random() % 9), static_cast<int>(random() % 20));
    };
    return Rect{place(), place(), size(), size()};
  };
  SpatialGrid grid;
  std::map<uint32_t, Rect> all;
  for (int round = 0; round < 2000; round++) {
    const auto item = static_cast<uint32_t>(random() % 500);
    if (all.erase(item) > 0) {
      REQUIRE(grid.remove(item));
    } else {
      grid.insert(item, item % 2, all[item] = anyRect());
    }
    if (round % 10 != 0) continue;
    const Rect area = anyRect();
    std::vector<uint32_t> found;
    grid.query(1, area, found);
    REQUIRE(std::ranges::all_of(found, [&](uint32_t each) { return all.contains(each) && each % 2 == 1; }));
    for (const auto& [each, bounds] : all) {
      if (each % 2 == 1 && bounds.overlaps(area)) REQUIRE(std::ranges::count(found, each) == 1);
    }
  }
}

TEST_CASE("a query passes over distant items") {
  SpatialGrid grid;
  for (uint32_t row = 0; row < 100; row++) {
    for (uint32_t column = 0; column < 100; column++)
      grid.insert(row * 100 + column, 0, {column * 64.0, row * 64.0, 16, 16});
  }
  std::vector<uint32_t> found;
  grid.query(0, {641, 641, 62, 62}, found);
  std::ranges::sort(found);
  CHECK(found == std::vector<uint32_t>{909, 910, 1009, 1010});
}

TEST_CASE("items at the far ends of the number line are found") {
  SpatialGrid grid;
  grid.insert(0, 0, {1e300, -1e300, 10, 10});
  grid.insert(1, 0, {-1e300, -1e300, 2e300, 2e300});
  std::vector<uint32_t> found;
  grid.query(0, {1e300, -1e300, 100, 100}, found);
  CHECK(found.size() == 2);
}

TEST_CASE("an item is found once by a view that is millions of pixels wide") {
  SpatialGrid grid;
  grid.insert(200'000, 0, {-30, 1, 10, 10});
  for (const double height : {1.0, 1e9}) {
    std::vector<uint32_t> found;
    grid.query(0, {-1e7, 1, 2e7, height}, found);
    CHECK(found == std::vector<uint32_t>{200'000});
  }
}
