#include "modules/physics/proxy_forest.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

using namespace orrery;

namespace {

const b2AABB place{{0, 0}, {16, 16}};

Filter filterOf(size_t layer, LayerMask meets, bool isPassive = false) {
  return {LayerMask().set(layer), meets, isPassive};
}

std::vector<int32_t> foundBy(const ProxyForest& forest, const Filter* seeker) {
  std::vector<int32_t> found;
  forest.find(place, seeker, ~LayerMask(), found);
  return found;
}

}  // namespace

TEST_CASE("a search is not even offered the boxes that its seeker cannot meet") {
  const Filter hero = filterOf(0, ~LayerMask());
  for (const Filter& member : {filterOf(1, ~LayerMask().set(1)), filterOf(0, ~LayerMask(), true)}) {
    ProxyForest forest;
    for (int i = 0; i < 500; ++i) forest.insert(member, place, nullptr);
    const int32_t heroProxy = forest.insert(hero, place, nullptr);
    CHECK(foundBy(forest, &member) == std::vector{heroProxy});
    CHECK(foundBy(forest, &hero).size() == 501);
    CHECK(foundBy(forest, nullptr).size() == 501);
  }
}

TEST_CASE("filters that are no longer used make room for others") {
  ProxyForest forest;
  for (size_t layer = 0; layer < 128; ++layer)
    forest.remove(forest.insert(filterOf(layer, {}), place, nullptr));
  const Filter aloof = filterOf(1, ~LayerMask().set(1));
  forest.insert(aloof, place, nullptr);
  CHECK(foundBy(forest, &aloof).empty());
}

TEST_CASE("every box is found when there are more filters than trees") {
  ProxyForest forest;
  std::vector<int32_t> proxies(128);
  for (size_t layer = 0; layer < 128; ++layer)
    proxies[layer] = forest.insert(filterOf(layer, ~LayerMask()), place, nullptr);
  for (size_t layer = 0; layer < 128; ++layer) {
    const Filter seeker = filterOf(0, LayerMask().set(layer));
    CHECK(std::ranges::count(foundBy(forest, &seeker), proxies[layer]) == 1);
  }
}

TEST_CASE("searches find just what a scan does, while boxes come, move and go") {
  ProxyForest forest;
  std::minstd_rand random(1);
  const auto anyBox = [&] {
    const b2Vec2 corner(static_cast<float>(random() % 500), static_cast<float>(random() % 500));
    return b2AABB{corner, corner + b2Vec2(random() % 20 == 0 ? 400 : 10, 10)};
  };
  std::vector<int32_t> proxies;
  for (int round = 0; round < 8000; ++round) {
    // It grows to several levels, and then shrinks to nothing.
    if (proxies.empty() || random() % 100 < (round < 3000 ? 75U : 30U)) {
      proxies.push_back(forest.insert(filterOf(0, {}), anyBox(), nullptr));
    } else {
      std::swap(proxies[random() % proxies.size()], proxies.back());
      forest.remove(proxies.back());
      proxies.pop_back();
    }
    if (!proxies.empty()) {
      const int32_t moved = proxies[random() % proxies.size()];
      const b2AABB box = anyBox();
      forest.move(moved, box, {1, -1});
      REQUIRE(forest[moved].fatBounds.Contains(box));
    }
    if (round % 20 != 0) continue;
    const b2AABB area = anyBox();
    std::vector<int32_t> expected = proxies;
    std::erase_if(expected, [&](int32_t proxy) { return !b2TestOverlap(forest[proxy].fatBounds, area); });
    std::vector<int32_t> found;
    forest.find(area, nullptr, ~LayerMask(), found);
    REQUIRE(std::ranges::is_permutation(found, expected));
  }
}
