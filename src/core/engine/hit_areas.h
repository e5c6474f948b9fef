#pragma once

#include <optional>
#include <span>

#include "core/world/world.h"

// Points are in the entity's own space. Only fields count: never pixels, nor what a browser measures.
namespace orrery {

/// The trait of a component that a pointer can be over. Any member may be left out.
struct HitTest {
  using Test = bool (*)(const World& world, const Row& row, Vec2 point);

  /// Whether it shows something there.
  Test shows = nullptr;
  /// `shows` is only an estimate, so it counts for an Interactive alone, and a collision shape wins over it.
  bool isEstimate = false;
  Test collides = nullptr;
  /// The column and row there, if it has a grid.
  std::optional<Vec2> (*cellAt)(const World& world, const Row& row, Vec2 point) = nullptr;
};

/// A hairline can still be hit within this many pixels.
inline constexpr double leastReach = 2;

/// Whether something visible of the entity is there. `withEstimates` takes in such things as text.
bool showsAt(const World& world, const Node& entity, Vec2 point, double time, bool withEstimates = false);
bool collidesAt(const World& world, const Node& entity, Vec2 point);
/// Whether it has any of the components that `showsAt` always asks, visible or not.
bool hasLooks(const World& world, const Node& entity);
bool canCollide(const World& world, const Node& entity);
std::optional<Vec2> cellAt(const World& world, const Node& entity, Vec2 point);

/// For a capsule around the origin, in a box of twice `half`.
bool isInCapsule(Vec2 point, Vec2 half);
/// Within `reach` of the path, or inside it if it is closed, by the winding rule that a canvas fills with.
bool isOnPath(Vec2 point, std::span<const Value> path, bool closed, double reach);

inline bool isInBox(Vec2 point, const Rect& box) {
  return point.x >= box.x && point.x < box.right() && point.y >= box.y && point.y < box.bottom();
}

}  // namespace orrery
