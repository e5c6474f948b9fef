#pragma once

// Symmetric shadowcasting, after Albert Ford: of two open cells, each sees the other or neither does.

#include <functional>

#include "modules/maps/tile_map.h"

namespace orrery {

inline constexpr double maxSightRadius = 1024;

using BlocksSight = std::function<bool(Cell)>;

/// Each cell that is seen from `from`, once and row by row, with the walls that are seen. A tile that
/// obstructs blocks sight. The radius is between cells' centres, and counts as at most `maxSightRadius`.
std::vector<Cell> cellsInSight(const TileMapView& tiles, Cell from, double radiusInCells);
std::vector<Cell> cellsInSight(const MapGrid& grid, const BlocksSight& blocks, Cell from,
                               double radiusInCells);

/// Whether `cellsInSight` would list `to`, given the radius. The time grows only with the distance.
bool isInSight(const MapGrid& grid, const BlocksSight& blocks, Cell from, Cell to);

}  // namespace orrery
