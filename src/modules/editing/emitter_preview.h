#pragma once

#include "core/world/world.h"

namespace orrery {

/// Runs an Emitter in a game that does not tick. It changes the particles, but no field, and marks nothing.
class EmitterPreview {
 public:
  /// If a field has changed, makes the particles as they would be had it always been so.
  void follow(World& world, Row& row);
  /// An effect that has ended starts again.
  void advance(World& world, Row& row, double seconds);
  static void clear(Row& row);

 private:
  void start(World& world, Row& row, double seconds);

  Value fields_;
  /// A component that is made anew, as by an undo, has no particles.
  uint32_t stamp_ = 0;
  /// Seconds since it started, and since it ended.
  double age_ = 0;
  double rest_ = 0;
};

}  // namespace orrery
