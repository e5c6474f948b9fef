#pragma once

// A* can only tell that a goal is out of reach by visiting everything that is within reach. These prove it
// from the walls instead.

#include <optional>

#include "modules/maps/map_cells.h"
#include "modules/maps/path_query.h"

namespace orrery {

/// Some cells and the wall around them, found by a flood fill. While the wall stands, no path leads in or
/// out. A step across a corner needs both cells beside it, so only edges matter.
class Enclosure {
 public:
  /// Below the limit of a search, so that one which starts inside always ends by itself.
  static constexpr size_t maxCells = 1'050'000;

  Enclosure(const GridAxes& axes, Cell seed);

  /// Floods from one more cell. False once it is sealed or too large.
  bool grow(const PathQuery& query);
  [[nodiscard]] bool isSealed() const { return flooded_ == inside_.size(); }
  /// Whether the cell is inside it or in its wall.
  [[nodiscard]] bool covers(Cell cell) const { return marks_.at(cell) != 0; }
  [[nodiscard]] std::span<const Cell> inside() const { return inside_; }
  /// Readies a sealed one for being kept. `inside` is then empty.
  void shrink();

  /// Whether one cell is inside and the other outside. The wall is neither.
  [[nodiscard]] bool separates(Cell first, Cell second) const;
  /// Whether all of its wall is blocked for this query, whatever map it was found in.
  [[nodiscard]] bool standsFor(const PathQuery& query) const;

 private:
  static constexpr Gid insideMark = 1;
  static constexpr Gid wallMark = 2;

  GridAxes axes_;
  Cells marks_;
  std::vector<Cell> inside_;
  size_t flooded_ = 0;
  std::vector<Cell> wall_;
};

/// The last few large enclosures of a game. Each is checked against the tiles before it is used, so nothing
/// makes them stale, and they change only how long an answer takes.
struct KnownEnclosures {
  /// A smaller one is as quickly found again.
  static constexpr size_t minCells = 512;
  static constexpr size_t maxCount = 4;

  /// Oldest first.
  std::vector<Enclosure> all;
};

/// Goes through the cells around a query's goal in growing rings, and rules out those that the start cannot
/// reach.
class GoalSurvey {
 public:
  GoalSurvey(const PathQuery& query, KnownEnclosures& known) : query_(query), known_(known) {}

  /// Whether no cell that is nearer to the goal than `distance` can be reached. It works for about `steps`
  /// cells, and goes on from there in the next call. The distance must never rise.
  bool rulesOutNearerThan(double distance, size_t steps);
  /// Call it when the search has found all that the start can reach.
  void encloseStart();

 private:
  /// Gives up on a larger ring.
  static constexpr int32_t maxRadius = 1024;

  [[nodiscard]] bool isRuledOut(Cell cell);
  void moveOn();
  void keep(Enclosure enclosure);

  const PathQuery& query_;
  KnownEnclosures& known_;
  /// For each known enclosure: whether it stands, once that has been asked.
  std::array<std::optional<bool>, KnownEnclosures::maxCount> standing_{};
  /// The cells of enclosures that were too small to keep.
  Cells pockets_;
  /// From the goal to the cell in question, along straight axes.
  Cell offset_{};
  /// From the cell in question.
  std::optional<Enclosure> flood_;
};

}  // namespace orrery
