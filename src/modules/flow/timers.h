#pragma once

#include "modules/flow/timer.h"

namespace orrery {

/// A node's timers and tweens, oldest first. The node has this component only while it has some.
struct Timers {
  std::vector<Timer> running;

  void hashState(Hasher& hasher) const;
  [[nodiscard]] Value saveState(const World& world) const;
  Status loadState(World& world, const Value& saved);
};

template <>
inline constexpr auto describe<Timers> = Description{"Timers", "", fields(), "", true};

/// Returns the new timer's serial. A named timer replaces the owner's earlier one of that name.
Result<double> startTimer(World& world, Node& owner, double state, const Value& options);

/// Cancels the owner's unnamed timers that are already running and have the same message as its newest.
/// Without this, a `start` hook that runs again would add one more timer each time.
void replaceEarlierTimers(World& world, const Node& owner);

std::span<Timer> timersOf(const World& world, const Node& owner);

/// Leaves fields as they are, and sends nothing.
void cancelTimers(World& world, const Node& owner, const std::function<bool(const Timer&)>& matches);

/// `rate` is the time scale. Of the timers that states own, only those of `state` run.
void updateTimers(World& world, double rate, double tickRate, double state);

}  // namespace orrery
