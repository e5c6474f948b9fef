#pragma once

#include "modules/navigation/cost_grid.h"

namespace orrery {

/// The cheapest way from each cell to one goal, by Dijkstra's search outward from the goal. The search goes
/// only as far as it has been asked to, and always in the same order, so no answer depends on earlier ones.
class FlowField {
 public:
  struct Way {
    /// Infinite if there is none.
    double cost = std::numeric_limits<double>::infinity();
    /// The cell itself at the goal, and if there is no way.
    Cell next{};

    [[nodiscard]] bool exists() const { return std::isfinite(cost); }
  };

  /// It keeps `bytes` up to date with the memory that it holds.
  FlowField(CostGrid& grid, Cell goal, size_t& bytes);
  FlowField(const FlowField&) = delete;
  FlowField& operator=(const FlowField&) = delete;
  ~FlowField() { allBytes_ -= bytes_; }

  Way wayFrom(Cell cell);

 private:
  struct [[gnu::packed]] Spot {
    double cost = std::numeric_limits<double>::infinity();
    /// The index of the move by which the search came here.
    uint8_t move = 0;
  };
  struct Candidate {
    double cost;
    Cell cell;
  };
  struct ComesLater {
    bool operator()(const Candidate& a, const Candidate& b) const { return a.cost > b.cost; }
  };

  void expand(const Candidate& from);
  void countBytes();

  CostGrid& grid_;
  Cell goal_;
  std::span<const Cell> moves_;
  double maxCost_;
  CellPages<Spot> spots_;
  std::vector<Candidate> open_;
  size_t& allBytes_;
  size_t bytes_ = 0;
};

}  // namespace orrery
