#pragma once

#include <functional>
#include <limits>

#include "core/base/result.h"
#include "modules/maps/map_grid.h"

namespace orrery {

struct PathQuery {
  Cell from{};
  Cell to{};
  /// No path leaves it.
  CellBox area{};
  /// What it costs to step into a cell; 0 if it is blocked. It is asked once for each cell.
  std::function<double(Cell)> costOf{};
  /// A lower bound on the cost of any open cell.
  double lowestCost = 1;
  double maxCost = std::numeric_limits<double>::infinity();
  /// Steps across corners too, where both cells beside the corner are open. Hexagons have no such steps.
  bool diagonal = false;
  /// If the goal cannot be reached, the path goes as near to it as possible.
  bool closest = false;
};

/// The cheapest way by A*, with both its ends; empty if there is none. Equal queries give equal paths.
Result<std::vector<Cell>> findPath(const MapGrid& grid, const PathQuery& query);

}  // namespace orrery
