#pragma once

#include <map>
#include <span>

#include "modules/navigation/agent.h"

namespace orrery {

/// Keeps walkers apart, in time that is linear in their number even when they are heaped on one point.
class Separation {
 public:
  /// Sets each agent's `step` from its `wish`, its neighbours and the walls. One that runs into those who
  /// already rest at its destination is at its goal too.
  void apply(std::span<Agent> agents, double dt);

 private:
  struct Entry {
    Vec2 centre;
    double radius;
    Cell square;
    uint32_t agent;
  };

  struct Neighbour {
    const Agent* agent;
    /// A unit vector from it.
    Vec2 away;
    /// The distance at which the two feel each other, and how far within that they are.
    double reach;
    double overlap;
    /// Whether it goes to the same goal, and whether it has less of the way left.
    bool isFellow;
    bool isAhead;
  };

  void sortIntoSquares(std::span<const Agent> agents);
  void findNeighbours(std::span<const Agent> agents, uint32_t index);
  void steer(Agent& agent, double dt);
  [[nodiscard]] bool hasJoinedCrowd(const Agent& agent) const;
  [[nodiscard]] CellBox squaresOf(Vec2 centre, double radius) const;
  [[nodiscard]] size_t bucketOf(Cell square) const;

  double squaresPerPixel_ = 1;
  /// A hash table of squares: where each bucket starts in `entries_`.
  std::vector<uint32_t> starts_;
  std::vector<Entry> entries_;
  std::vector<uint32_t> order_;
  std::vector<Neighbour> neighbours_;
  /// How many rest at each destination.
  std::map<std::pair<double, double>, uint32_t> crowds_;
};

}  // namespace orrery
