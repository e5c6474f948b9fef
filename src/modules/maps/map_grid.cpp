#include "modules/maps/map_grid.h"

namespace orrery {
namespace {

int32_t cellIndex(double at) {
  constexpr double farthest = maxCellDistance + 2;
  return at > -farthest ? static_cast<int32_t>(std::floor(std::min(at, farthest))) : -maxCellDistance - 2;
}

/// A staggered or hexagonal grid, computed as if its rows were the shifted ones. `swapped` converts a point
/// between those axes and the map's.
struct Stagger {
  explicit Stagger(const MapGrid& grid) : swaps(grid.staggerX), even(grid.staggerEven) {
    // Tiled rounds the halves down, and makes the size from those.
    const Vec2 given = swapped(grid.tileSize);
    const double side = grid.orientation == Orientation::hexagonal ? grid.hexSide : 0;
    tip = std::trunc((given.y - side) / 2);
    step = tip + side;
    size = {2 * std::floor(given.x / 2), step + tip};
  }

  [[nodiscard]] Vec2 swapped(Vec2 point) const { return swaps ? Vec2{point.y, point.x} : point; }
  [[nodiscard]] bool isShifted(int32_t row) const { return ((row & 1) != 0) != even; }
  [[nodiscard]] Vec2 corner(Cell cell) const {
    const int32_t row = swaps ? cell.x : cell.y;
    return {((swaps ? cell.y : cell.x) + (isShifted(row) ? 0.5 : 0)) * size.x, row * step};
  }

  [[nodiscard]] Cell cellAt(Vec2 point) const {
    const Vec2 at = swapped(point);
    const auto columnIn = [&](int32_t row) { return at.x / size.x - (isShifted(row) ? 0.5 : 0); };
    int32_t row = cellIndex(at.y / step);
    // Beside the tip of this row's cell lie the cells of the row before.
    const double across = columnIn(row) - std::floor(columnIn(row));
    if (at.y - row * step < tip * std::abs(2 * across - 1)) --row;
    const int32_t column = cellIndex(columnIn(row));
    return swaps ? Cell{row, column} : Cell{column, row};
  }

  bool swaps;
  bool even;
  Vec2 size;
  /// The height of a cell's pointed end.
  double tip = 0;
  /// From one row to the next.
  double step = 0;
};

}  // namespace

void CellBox::include(const CellBox& other) {
  if (other.empty()) return;
  *this = empty() ? other
                  : CellBox{std::min(left, other.left), std::min(top, other.top),
                            std::max(right, other.right), std::max(bottom, other.bottom)};
}

Matrix MapGrid::lattice() const {
  const auto [w, h] = tileSize;
  if (orientation == Orientation::isometric)
    return {w / 2, h / 2, -w / 2, h / 2, std::floor(height * w / 2), 0};
  if (orientation == Orientation::oblique) return {w, skew.y, skew.x, h, 0, 0};
  return {w, 0, 0, h, 0, 0};
}

Matrix MapGrid::objectSpace() const {
  if (isStaggered() || orientation == Orientation::orthogonal) return {};
  const double across = orientation == Orientation::isometric ? tileSize.y : tileSize.x;
  const Matrix cells = lattice();
  return {cells.a / across, cells.b / across, cells.c / tileSize.y, cells.d / tileSize.y, cells.x, cells.y};
}

Vec2 MapGrid::center(Cell cell) const {
  if (!isStaggered()) return lattice().apply({cell.x + 0.5, cell.y + 0.5});
  const Stagger stagger(*this);
  return stagger.swapped(stagger.corner(cell) + Vec2{stagger.size.x, stagger.step + stagger.tip} / 2);
}

Cell MapGrid::cellAt(Vec2 point) const {
  if (isStaggered()) return Stagger(*this).cellAt(point);
  // Dividing last keeps a point on a border exactly on it.
  const Matrix m = lattice();
  const Vec2 from = point - Vec2{m.x, m.y};
  return {cellIndex(cross(from, {m.c, m.d}) / m.determinant()),
          cellIndex(cross({m.a, m.b}, from) / m.determinant())};
}

Vec2 MapGrid::anchor(Cell cell) const {
  if (isStaggered()) {
    const Stagger stagger(*this);
    return stagger.swapped(stagger.corner(cell)) + Vec2{0, stagger.swapped(stagger.size).y};
  }
  if (orientation != Orientation::isometric) return lattice().apply({cell.x + 0.0, cell.y + 1.0});
  // With an odd width, every other row would fall between pixels.
  const Vec2 bottom = lattice().apply({cell.x + 1.0, cell.y + 1.0});
  return {std::ceil(bottom.x) - std::floor(tileSize.x / 2), bottom.y};
}

std::vector<Vec2> MapGrid::outline(Cell cell) const {
  std::vector<Vec2> corners;
  bool mirrored = false;
  if (isStaggered()) {
    const Stagger s(*this);
    const double w = s.size.x;
    for (const Vec2 offset :
         {Vec2{w / 2, 0}, {w, s.tip}, {w, s.step}, {w / 2, s.step + s.tip}, {0, s.step}, {0, s.tip}}) {
      const Vec2 corner = s.swapped(s.corner(cell) + offset);
      if (corners.empty() || corners.back() != corner) corners.push_back(corner);
    }
    mirrored = s.swaps;
  } else {
    const Matrix m = lattice();
    for (const Vec2 offset : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}})
      corners.push_back(m.apply({cell.x + offset.x, cell.y + offset.y}));
    mirrored = m.determinant() < 0;
  }
  if (mirrored) std::ranges::reverse(corners);
  return corners;
}

Rect MapGrid::bounds(const CellBox& cells) const {
  if (cells.empty()) return {};
  const Vec2 first{cells.left + 0.0, cells.top + 0.0};
  const Vec2 count = Vec2{cells.right + 0.0, cells.bottom + 0.0} - first;
  if (!isStaggered()) return lattice().bounds({first.x, first.y, count.x, count.y});
  const Stagger s(*this);
  const Vec2 pitch{s.size.x, s.step};
  const bool oneRow = s.swapped(count).y == 1;
  const Vec2 origin = s.swapped(oneRow ? s.corner({cells.left, cells.top}) : s.swapped(first) * pitch);
  const Vec2 size = s.swapped(s.swapped(count) * pitch + Vec2{oneRow ? 0 : s.size.x / 2, s.tip});
  return {origin.x, origin.y, size.x, size.y};
}

CellBox MapGrid::cellsNear(const Rect& region) const {
  CellBox box;
  for (const double x : {region.x, region.right()}) {
    for (const double y : {region.y, region.bottom()}) {
      const Cell cell = cellAt({x, y});
      box.include({cell.x - 2, cell.y - 2, cell.x + 3, cell.y + 3});
    }
  }
  return box;
}

int64_t MapGrid::drawingRank(Cell cell) const {
  int64_t row = cell.y;
  int64_t column = cell.x;
  if (orientation == Orientation::isometric) {
    row += cell.x;
  } else if (!isStaggered()) {
    if (drawsUpward) row = -row;
    if (drawsLeftward) column = -column;
  } else if (staggerX) {
    row = 2 * row + (((cell.x & 1) != 0) != staggerEven ? 1 : 0);
  }
  return row * (int64_t{4} * maxCellDistance) + column;
}

}  // namespace orrery
