#include "modules/physics/ranges.h"

#include "modules/physics/shapes/convex.h"

namespace orrery {

bool isWithinReach(const Pose& pose) {
  return std::abs(pose.position.x) + std::abs(pose.position.y) + std::abs(pose.rotation) <= maxDistance;
}

Status checkGravity(Vec2 gravity) {
  if (length(gravity) <= maxGravity) return {};
  return fail(Code::limitExceeded, "A scene's gravity must be at most ", maxGravity, ".");
}

Status checkTileScale(Vec2 scale) {
  if (std::max(std::abs(scale.x), std::abs(scale.y)) <= maxTileScale) return {};
  return fail(Code::limitExceeded, "A solid TileMap can be scaled by at most ", maxTileScale, ".");
}

Status checkReach(const Rect& bounds, const Pose& place) {
  const Rect extent = boundsOf(bounds, [&](Vec2 point) { return place.apply(point); });
  if (std::abs(extent.x) + std::abs(extent.y) + extent.width + extent.height <= 8 * maxSize) return {};
  return fail(Code::limitExceeded, "The Collider, as it is scaled, reaches more than ", maxSize,
              " pixels from its body.");
}

}  // namespace orrery
