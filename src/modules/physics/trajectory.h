#pragma once

#include <span>
#include <vector>

#include "core/base/geometry.h"

namespace orrery {

/// Where a body was during a tick in which collisions stopped or deflected it. With no legs, it moved
/// straight at a constant speed. Times are fractions of the tick, and `travel` is always the whole tick's
/// movement.
class Trajectory {
 public:
  /// Legs may run at the same time, as a character's walking and falling do.
  struct Leg {
    double start = 0;
    double end = 0;
    Vec2 shift{};
  };

  void add(const Leg& leg);
  /// Records a straight leg from the last bend to this time. `travelled` is the movement so far.
  void bend(double time, Vec2 travelled);
  void clear() {
    legs_.clear();
    lastBend_ = 0;
  }

  [[nodiscard]] std::span<const Leg> legs() const { return legs_; }
  /// The offset from where it ended the tick to where it was at that time.
  [[nodiscard]] Vec2 offsetAt(double time, Vec2 travel) const {
    return legs_.empty() ? travel * (time - 1) : offsetByLegs(time, travel);
  }
  /// The furthest that it was from where a straight, steady movement would have had it.
  [[nodiscard]] double detour(Vec2 travel) const;

 private:
  [[nodiscard]] Vec2 offsetByLegs(double time, Vec2 travel) const;

  std::vector<Leg> legs_;
  /// The time of the last bend. Movement that no leg accounts for is spread from then to the end of the tick.
  double lastBend_ = 0;
};

}  // namespace orrery
