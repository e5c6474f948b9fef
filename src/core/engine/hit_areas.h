#pragma once

#include <optional>
#include <span>

#include "core/world/world.h"

// Hit tests. Points are in the entity's local space. Only fields are used, never pixels or a browser's
// measurements.
namespace orrery {

/// The trait of a component that a pointer can be over. Any member may be left out.
struct HitTest {
  using Test = bool (*)(const World& world, const Row& row, Vec2 point);

  /// Whether the component draws something at the point.
  Test shows = nullptr;
  /// Set if `shows` is only an estimate. It is then used only for an Interactive, and a collision shape takes
  /// precedence.
  bool isEstimate = false;
  Test collides = nullptr;
  /// The column and row at the point, if the component has a grid.
  std::optional<Vec2> (*cellAt)(const World& world, const Row& row, Vec2 point) = nullptr;
};

/// The least distance, in pixels, within which a thin line is hit.
inline constexpr double leastReach = 2;

/// Whether the entity draws something at the point. `withEstimates` includes components such as text.
bool showsAt(const World& world, const Node& entity, Vec2 point, double time, bool withEstimates = false);
bool collidesAt(const World& world, const Node& entity, Vec2 point);
/// Whether the entity has a component with an exact `shows` test, visible or not.
bool hasLooks(const World& world, const Node& entity);
bool canCollide(const World& world, const Node& entity);
std::optional<Vec2> cellAt(const World& world, const Node& entity, Vec2 point);

/// The capsule is centred on the origin, and `half` is half its size.
bool isInCapsule(Vec2 point, Vec2 half);
/// Whether the point is within `reach` of the path, or inside a closed path by the nonzero winding rule.
bool isOnPath(Vec2 point, std::span<const Value> path, bool closed, double reach);

inline bool isInBox(Vec2 point, const Rect& box) {
  return point.x >= box.x && point.x < box.right() && point.y >= box.y && point.y < box.bottom();
}

}  // namespace orrery
