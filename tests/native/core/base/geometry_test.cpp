#include "core/base/geometry.h"

#include <doctest/doctest.h>

#include "core/base/random.h"

using namespace orrery;

TEST_CASE("a positive angle turns clockwise, and a mirrored parent turns its child the other way") {
  const Pose parent{{100, 0}, pi / 2, {-2, 2}};
  const Pose world = compose(parent, {{10, 0}, 0.25, {1, 3}});
  CHECK(length(world.position - Vec2{100, -20}) < 1e-12);
  CHECK(world.rotation == doctest::Approx(pi / 2 - 0.25));
  CHECK(world.scale == Vec2{-2, 6});
  const Pose local = relativeTo(parent, world);
  CHECK(length(local.position - Vec2{10, 0}) < 1e-12);
  CHECK(local.rotation == doctest::Approx(0.25));
  CHECK(local.scale == Vec2{1, 3});
}

TEST_CASE("the random numbers are SplitMix64's") {
  Random random;
  CHECK(random.nextBits() == 0xE220A8397B1DCDAF);
  CHECK(random.nextBits() == 0x6E789E6AA1B965F4);
}
