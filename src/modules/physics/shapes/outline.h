#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "modules/physics/shapes/convex.h"

namespace orrery {

/// One link of a chain, solid from the side of `edgeNormal`. Knowing its neighbours, Box2D lets things slide
/// from one link to the next without catching on the corner.
struct Edge {
  Vec2 previous{};
  Vec2 from{};
  Vec2 to{};
  Vec2 next{};
  bool oneWay = false;

  friend bool operator==(const Edge&, const Edge&) = default;
};

/// Appends the loop of edges around a path from `placedPath`. For an open path, the loop runs there and back.
void appendLoop(std::span<const Vec2> path, bool closed, bool oneWay, std::vector<Edge>& out);

/// Merges the sides of adjacent shapes into one outline: shared sides cancel, and collinear ones join.
class OutlineMerger {
 public:
  /// A side that is not `wanted` is not output. It only shows how the outline continues beyond the wanted
  /// sides.
  void add(Vec2 from, Vec2 to, bool wanted);
  void appendTo(std::vector<Edge>& out, bool oneWay) const;

 private:
  /// A point where sides start or stop. Sides that run against their line's direction count as negative.
  struct Stop {
    Vec2 point{};
    int all = 0;
    int wanted = 0;
  };
  struct Run {
    Vec2 from{};
    Vec2 to{};
    bool wanted = false;
  };

  [[nodiscard]] std::vector<Run> runs() const;

  /// By the line's slope, its distance from the origin, and the distance along it.
  std::map<std::array<int64_t, 3>, Stop> stops_;
};

}  // namespace orrery
