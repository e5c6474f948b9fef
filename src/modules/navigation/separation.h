#pragma once

#include <span>

#include "modules/navigation/agent.h"

namespace orrery {

/// Keeps walkers apart, in time that is linear in their number even when they are heaped on one point.
class Separation {
 public:
  /// Sets each agent's `step` from its `wish` and its neighbours. One that runs into those who already rest
  /// at its destination is at its goal too.
  void apply(std::span<Agent> agents, double dt);

 private:
  struct Entry {
    Vec2 centre;
    double radius;
    Cell square;
    uint32_t agent;
  };

  void sortIntoSquares(std::span<const Agent> agents);
  void steer(std::span<Agent> agents, uint32_t index, double dt) const;
  [[nodiscard]] CellBox squaresOf(Vec2 centre, double radius) const;
  [[nodiscard]] size_t bucketOf(Cell square) const;

  double squaresPerPixel_ = 1;
  /// A hash table of squares: where each bucket starts in `entries_`.
  std::vector<uint32_t> starts_;
  std::vector<Entry> entries_;
};

}  // namespace orrery
