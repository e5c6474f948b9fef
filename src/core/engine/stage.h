#pragma once

#include <cstdint>

namespace orrery {

class Engine;

/// Where a module's step runs. Steps of one stage run in the order of the modules. schedule.cpp shows what
/// the core does between them.
enum class Stage : uint8_t {
  // The places in a tick, in their order.
  /// Input has been read, and nothing new has started yet.
  begin,
  /// All that exists has started, and nothing has moved.
  beforeMoves,
  timers,
  /// After the systems of the phase "beforeUpdate".
  beforeUpdate,
  /// After `update` hooks and `Motion`.
  simulate,
  /// After the systems of the phase "afterPhysics", and before messages.
  contacts,
  /// After `lateUpdate` hooks, and before cameras follow their targets.
  animate,
  afterCameras,
  /// After the last commit: a step here must make and destroy nothing.
  end,

  // Other moments.
  /// Once, after set-up and before the first frame.
  opening,
  /// Whenever new components are about to start. A step here cannot repeat.
  beforeStart,
  /// A message with no target is about to be delivered to everything. A step here cannot repeat.
  broadcast,
};

/// Whether a step also runs while the game is paused.
enum class WhilePaused : uint8_t { skips, runs };

struct TickStep {
  /// Returns true to be run again, once the hooks that it has queued have been called.
  bool (*run)(Engine& engine);
  WhilePaused whilePaused = WhilePaused::runs;
};

}  // namespace orrery
