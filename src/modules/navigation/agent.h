#pragma once

#include <optional>

#include "core/world/pool.h"
#include "modules/navigation/course.h"

namespace orrery {

/// A Walker during one tick, in the pixels of its scene.
struct Agent {
  Row* row = nullptr;
  Id scene = Id::none;
  /// Of its collider.
  Vec2 centre{};
  double radius = 0;
  double speed = 0;
  bool keepsApart = true;
  bool isRound = true;
  /// None where there is no map.
  std::optional<Course> course{};

  /// Walkers with the same destination or target form a queue, by what is left of their ways.
  std::optional<Vec2> destination{};
  Id target = Id::none;
  double wayLeft = 0;
  /// The destination that it rests at.
  std::optional<Vec2> reached{};

  /// The step that it would take alone, and the one that it takes among the others.
  Vec2 wish{};
  Vec2 step{};
  bool isAtGoal = false;
  /// In pixels: about how far it still has to walk.
  double shortfall = never;
  bool isBlocked = false;
  /// It is passing a wall, or is behind one that is. The others make way for it.
  bool isQueuing = false;

  [[nodiscard]] bool hasGoal() const { return destination || target != Id::none; }
};

}  // namespace orrery
