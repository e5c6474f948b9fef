#pragma once

#include "modules/maps/path_query.h"
#include "modules/maps/tile_costs.h"
#include "modules/navigation/cell_pages.h"

namespace orrery {

/// The costs of some layers, each cell read once. For what is larger than a cell, a cell stands for the
/// `span` of cells that starts at it, and is open only if they all are.
class CostGrid {
 public:
  CostGrid(TileCosts costs, Cell cells)
      : tiles(std::move(costs)), axes(tiles.grid()), span(cells), known_(tiles.area) {}

  /// 0 if it is blocked or outside the map.
  double costOf(Cell cell) {
    if (!tiles.area.contains(cell)) return 0;
    Known& known = known_[cell];
    if (known.cost < 0) [[unlikely]]
      known.cost = read(cell);
    return known.cost;
  }

  const TileCosts tiles;
  const GridAxes axes;
  /// Along straight axes.
  const Cell span;

 private:
  struct Known {
    double cost = -1;
  };

  [[nodiscard]] double read(Cell first) const;

  CellPages<Known> known_;
};

}  // namespace orrery
