#include "modules/navigation/flow_field.h"

namespace orrery {

FlowField::FlowField(CostGrid& grid, Cell goal, size_t& bytes)
    : grid_(grid), goal_(goal), spots_(grid.tiles.area), allBytes_(bytes) {
  const Value& options = grid.tiles.options();
  moves_ = grid.axes.moves(options["diagonal"].isNull() || options["diagonal"].boolean());
  maxCost_ = options["maxCost"].isNumber() ? options["maxCost"].number() + 1e-9 : never;
  if (grid.costOf(goal) > 0) {
    spots_[goal].cost = 0;
    open_.push_back({0, goal});
  }
  countBytes();
}

FlowField::Way FlowField::wayFrom(Cell cell) {
  if (grid_.costOf(cell) == 0) return {.next = cell};
  const Spot& spot = spots_[cell];
  // Only a cheaper cell can still change this one.
  while (!open_.empty() && open_.front().cost < spot.cost) {
    std::ranges::pop_heap(open_, ComesLater());
    const Candidate next = open_.back();
    open_.pop_back();
    if (next.cost == spots_[next.cell].cost) expand(next);
  }
  countBytes();
  if (cell == goal_ || spot.cost == never) return {spot.cost, cell};
  const Cell move = moves_[spot.move];
  return {spot.cost, grid_.axes.moved(cell, {-move.x, -move.y})};
}

void FlowField::expand(const Candidate& from) {
  const GridAxes& axes = grid_.axes;
  const double entry = grid_.costOf(from.cell);
  // Moves across an edge come first, so these are known before a move across a corner needs them.
  std::array<bool, 8> isOpen{};
  for (size_t index = 0; index < moves_.size(); ++index) {
    const Cell move = moves_[index];
    const bool crosses = !axes.isHexagonal && index >= 4;
    if (crosses && !(isOpen[move.x > 0 ? 0 : 2] && isOpen[move.y > 0 ? 1 : 3])) continue;
    const Cell cell = axes.moved(from.cell, move);
    isOpen[index] = grid_.costOf(cell) > 0;
    // A cost that is lost in rounding would let two cells point at each other.
    const double cost = std::max(from.cost + entry * (crosses ? diagonalStep : 1), from.cost * (1 + 0x1p-50));
    if (!isOpen[index] || cost > maxCost_) continue;
    Spot& spot = spots_[cell];
    if (cost < spot.cost) {
      spot = {cost, static_cast<uint8_t>(index)};
      open_.push_back({cost, cell});
      std::ranges::push_heap(open_, ComesLater());
    } else if (cost == spot.cost) {
      // Of equal ways, the one that heads most directly for the goal looks natural.
      const Cell at = axes.straight(cell);
      const Cell goal = axes.straight(goal_);
      const auto directness = [&](Cell step) {
        const double along = step.x * (at.x - goal.x) + step.y * (at.y - goal.y);
        return step.x != 0 && step.y != 0 ? along / diagonalStep : along;
      };
      if (directness(move) > directness(moves_[spot.move])) spot.move = static_cast<uint8_t>(index);
    }
  }
}

void FlowField::countBytes() {
  const size_t bytes = spots_.bytes() + open_.capacity() * sizeof(Candidate);
  allBytes_ += bytes - std::exchange(bytes_, bytes);
}

}  // namespace orrery
