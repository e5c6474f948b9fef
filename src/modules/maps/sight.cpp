#include "modules/maps/sight.h"

#include "core/base/sorting.h"
#include "modules/maps/path_query.h"

namespace orrery {
namespace {

/// Columns for each row. A fraction is exact, which the symmetry depends on.
struct Slope {
  int64_t columns;
  int64_t rows;

  [[nodiscard]] bool isBelow(Slope other) const { return columns * other.rows < other.columns * rows; }
};

/// A wedge of rows that lie ever further from the eye, along straight axes.
struct Sector {
  Cell outward;
  Cell across;
};

constexpr std::array<Sector, 4> squareSectors{
    {{{1, 0}, {0, 1}}, {{-1, 0}, {0, 1}}, {{0, 1}, {1, 0}}, {{0, -1}, {1, 0}}}};
constexpr std::array<Sector, 6> hexSectors{{{{1, 0}, {-1, 1}},
                                            {{0, 1}, {-1, 0}},
                                            {{-1, 1}, {0, -1}},
                                            {{-1, 0}, {1, -1}},
                                            {{0, -1}, {1, 0}},
                                            {{1, -1}, {0, 1}}}};

/// What is still in sight of one row.
struct Beam {
  int32_t row;
  Slope start;
  Slope end;
};

int32_t quotientBelow(int64_t dividend, int64_t divisor) {
  return static_cast<int32_t>(dividend / divisor - (dividend % divisor < 0 ? 1 : 0));
}

struct Eye {
  GridAxes axes;
  const BlocksSight& blocks;
  Cell place;

  [[nodiscard]] std::span<const Sector> sectors() const {
    return axes.isHexagonal ? std::span<const Sector>(hexSectors) : squareSectors;
  }
  [[nodiscard]] Beam wholeSector() const { return {1, {axes.isHexagonal ? 0 : -1, 1}, {1, 1}}; }

  /// Calls `see(offset)` for each cell that the beam reaches.
  template <class See>
  void cast(const Sector& sector, Beam first, int32_t lastRow, See see) const {
    std::vector<Beam> beams{first};
    while (!beams.empty()) {
      auto [row, start, end] = beams.back();
      beams.pop_back();
      if (row > lastRow) continue;
      const int64_t twice = int64_t{2} * row;
      const int32_t low = quotientBelow(twice * start.columns + start.rows, 2 * start.rows);
      const int32_t high = -quotientBelow(end.rows - twice * end.columns, 2 * end.rows);
      bool wasOpen = false;
      for (int32_t column = low; column <= high; ++column) {
        const Cell offset{sector.outward.x * row + sector.across.x * column,
                          sector.outward.y * row + sector.across.y * column};
        const bool isWall = blocks(axes.moved(place, offset));
        const Slope centre{column, row};
        const Slope edge{2 * column - 1, twice};
        if (!isWall && !wasOpen && column > low) start = edge;
        if (isWall || !(centre.isBelow(start) || end.isBelow(centre))) see(offset);
        if (isWall && wasOpen) beams.push_back({row + 1, start, edge});
        wasOpen = !isWall;
      }
      if (wasOpen) beams.push_back({row + 1, start, end});
    }
  }
};

}  // namespace

std::vector<Cell> cellsInSight(const TileMapView& tiles, Cell from, double radiusInCells) {
  return cellsInSight(
      tiles.grid(), [&](Cell cell) { return tiles.map().obstructs(tiles.at(cell)); }, from, radiusInCells);
}

std::vector<Cell> cellsInSight(const MapGrid& grid, const BlocksSight& blocks, Cell from,
                               double radiusInCells) {
  const Eye eye{GridAxes(grid), blocks, from};
  const double radius = radiusInCells > 0 ? std::min(radiusInCells, maxSightRadius) : 0;
  // Rows of hexagons are √3/2 apart.
  const auto lastRow = static_cast<int32_t>(eye.axes.isHexagonal ? radius * 1.155 : radius);
  std::vector<Cell> seen{from};
  for (const Sector& sector : eye.sectors()) {
    eye.cast(sector, eye.wholeSector(), lastRow, [&](Cell offset) {
      const auto [x, y] = offset;
      if (x * x + y * y + (eye.axes.isHexagonal ? x * y : 0) <= radius * radius)
        seen.push_back(eye.axes.moved(from, offset));
    });
  }
  // Sectors share their borders.
  sortBy(seen, [](Cell cell) { return cell.y * (int64_t{1} << 32) + cell.x; });
  seen.erase(std::ranges::unique(seen).begin(), seen.end());
  return seen;
}

bool isInSight(const MapGrid& grid, const BlocksSight& blocks, Cell from, Cell to) {
  const Eye eye{GridAxes(grid), blocks, from};
  const Cell origin = eye.axes.straight(from);
  const Cell goal{eye.axes.straight(to).x - origin.x, eye.axes.straight(to).y - origin.y};
  bool isSeen = from == to;
  for (const Sector& sector : eye.sectors()) {
    const auto [outward, across] = sector;
    const int32_t sign = outward.x * across.y - outward.y * across.x;
    const int32_t row = sign * (goal.x * across.y - goal.y * across.x);
    const int32_t column = sign * (outward.x * goal.y - outward.y * goal.x);
    Beam beam = eye.wholeSector();
    if (row <= 0 || column > row || Slope{column, row}.isBelow(beam.start)) continue;
    // Only the rays that pass the goal matter.
    const Slope start{column - 1, row};
    const Slope end{column + 1, row};
    if (beam.start.isBelow(start)) beam.start = start;
    if (end.isBelow(beam.end)) beam.end = end;
    eye.cast(sector, beam, row, [&](Cell offset) { isSeen |= offset == goal; });
  }
  return isSeen;
}

}  // namespace orrery
