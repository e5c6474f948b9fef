#include "modules/navigation/course.h"

namespace orrery {
namespace {

/// In cells. Physics lets things sink into walls a little, which must not count as being in them.
constexpr double wallSlack = 0.01;
constexpr double widestSpan = 16;
/// The cells of its way that a walker looks along for a shortcut, and how far off it sees a clear goal.
constexpr size_t lookAhead = 4;
constexpr double goalSight = 6;
constexpr double furthestSight = 128;

int32_t cellBelow(double at) {
  constexpr double limit = 4.0 * maxCellDistance;
  return static_cast<int32_t>(std::floor(at > -limit ? std::min(at, limit) : -limit));
}

Vec2 middleOf(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

/// Whether a segment passes through the inside of a box whose centre is the origin.
bool crossesBox(Vec2 from, Vec2 way, Vec2 half) {
  const Vec2 middle = from + way / 2;
  return std::abs(middle.x) < half.x + std::abs(way.x) / 2 &&
         std::abs(middle.y) < half.y + std::abs(way.y) / 2 &&
         std::abs(cross(way, middle)) <= half.x * std::abs(way.y) + half.y * std::abs(way.x);
}

}  // namespace

std::optional<CellSpace> CellSpace::of(const MapGrid& grid, const Pose& pose) {
  const GridAxes axes(grid);
  const Vec2 first = grid.center({});
  const Vec2 x = grid.center(axes.moved({}, {1, 0})) - first;
  const Vec2 y = grid.center(axes.moved({}, {0, 1})) - first;
  const Vec2 corner = first - (x + y) / 2;
  const Matrix toScene = Matrix::of(pose) * Matrix{x.x, x.y, y.x, y.y, corner.x, corner.y};
  if (!std::isnormal(toScene.determinant())) return {};
  return CellSpace{toScene, toScene.inverse()};
}

Vec2 CellSpace::extentOf(Vec2 halfSize) const {
  return toCells.bounds({0, 0, halfSize.x, halfSize.y}).size();
}

Cell Course::spanOf(const MapGrid& grid, Vec2 extent) {
  if (grid.orientation == Orientation::hexagonal) return {1, 1};
  const auto cells = [](double half) {
    return static_cast<int32_t>(half < widestSpan / 2 ? std::max(std::ceil(2 * half - wallSlack), 1.0)
                                                      : widestSpan);
  };
  return {cells(extent.x), cells(extent.y)};
}

Course::Course(Ground& ground, const CellSpace& space, Vec2 extent, Vec2 position)
    : ground_(&ground), space_(&space), shift_(middleOf(ground.grid.span) / 2 - Vec2{0.75, 0.75}) {
  const auto fit = [](double half) {
    return (half > 2 * wallSlack ? std::min(half, 0.5) : 2 * wallSlack) - wallSlack;
  };
  extent_ = {fit(extent.x - shift_.x), fit(extent.y - shift_.y)};
  at_ = inCells(position);
  mayLeave_ = isOutside(cellAt(at_));
}

Cell Course::cellAt(Vec2 point) const {
  const Cell square{cellBelow(point.x), cellBelow(point.y)};
  if (!ground_->grid.axes.isHexagonal) return square;
  // A hexagon holds what is nearest to its centre, and reaches into the squares beside its own.
  const auto distance = [&](Cell cell) {
    const Vec2 off = point - middleOf(cell);
    return dot(off, off) + off.x * off.y;
  };
  Cell nearest = square;
  for (const Cell move : ground_->grid.axes.moves(false)) {
    const Cell cell{square.x + move.x, square.y + move.y};
    if (distance(cell) < distance(nearest)) nearest = cell;
  }
  return nearest;
}

Cell Course::offMap(Cell cell) const {
  const GridAxes& axes = ground_->grid.axes;
  const Cell at = axes.straight(cell);
  const Cell origin = axes.straight({});
  return {at.x - origin.x, at.y - origin.y};
}

double Course::costAt(Cell cell) const {
  const double cost = ground_->grid.costOf(onMap(cell));
  return cost == 0 && mayLeave_ && isOutside(cell) ? 1 : cost;
}

bool Course::isClear(Vec2 from, Vec2 to, Vec2 extent, double dearest) const {
  const Vec2 way = to - from;
  if (!(dot(way, way) <= furthestSight * furthestSight)) return false;
  const auto isBarred = [&](Cell cell) {
    const double cost = costAt(cell);
    return cost == 0 || cost > dearest;
  };
  if (ground_->grid.axes.isHexagonal) {
    const int32_t samples = 1 + cellBelow(8 * length(way));
    for (int32_t i = 1; i <= samples; ++i) {
      if (isBarred(cellAt(from + way * i / samples))) return false;
    }
    return true;
  }
  const int32_t left = cellBelow(std::min(from.x, to.x) - extent.x);
  const int32_t right = cellBelow(std::max(from.x, to.x) + extent.x);
  const int32_t bottom = cellBelow(std::max(from.y, to.y) + extent.y);
  for (int32_t y = cellBelow(std::min(from.y, to.y) - extent.y); y <= bottom; ++y) {
    for (int32_t x = left; x <= right; ++x) {
      if (isBarred({x, y}) && crossesBox(from - middleOf({x, y}), way, extent + Vec2{0.5, 0.5})) return false;
    }
  }
  return true;
}

Vec2 Course::within(Cell cell, Vec2 point) const {
  const Vec2 middle = middleOf(cell);
  if (ground_->grid.axes.isHexagonal) return middle;
  const auto nearest = [](double at, double centre, double half) {
    const double room = std::max(0.5 - half - 3 * wallSlack, 0.0);
    return std::clamp(at, centre - room, centre + room);
  };
  return {nearest(point.x, middle.x, extent_.x), nearest(point.y, middle.y, extent_.y)};
}

std::optional<Cell> Course::openCellNear(Vec2 point) const {
  CostGrid& grid = ground_->grid;
  const CellBox& area = grid.tiles.area;
  if (area.empty()) return {};
  const Cell own = onMap(cellAt(point));
  if (grid.costOf(own) > 0) return offMap(own);
  const Cell start =
      offMap({std::clamp(own.x, area.left, area.right - 1), std::clamp(own.y, area.top, area.bottom - 1)});
  const int32_t reach = 1 + std::max(grid.span.x, grid.span.y);
  std::optional<Cell> best;
  double least = never;
  for (int32_t y = start.y - reach; y <= start.y + reach; ++y) {
    for (int32_t x = start.x - reach; x <= start.x + reach; ++x) {
      // Of two sides of a wall that are equally near, the walker's own wins.
      const double distance = length(middleOf({x, y}) - point) + 1e-3 * length(middleOf({x, y}) - at_);
      if (distance >= least || grid.costOf(onMap({x, y})) == 0) continue;
      least = distance;
      best = {x, y};
    }
  }
  return best;
}

Vec2 Course::fitted(Cell cell, Vec2 point) const {
  const Vec2 inside = within(cell, point);
  for (const Vec2 place : {point, Vec2{inside.x, point.y}, Vec2{point.x, inside.y}}) {
    if (isClear(place, place, extent_)) return place;
  }
  return inside;
}

Vec2 Course::aimAlong(FlowField& field, Cell cell) const {
  std::array<Cell, lookAhead> cells{};
  std::array<double, lookAhead> dearest{};
  Cell last = onMap(cell);
  double highest = costAt(cell);
  for (size_t i = 0; i < lookAhead; ++i) {
    last = field.wayFrom(last).next;
    cells[i] = offMap(last);
    dearest[i] = highest = std::max(highest, ground_->grid.costOf(last));
  }
  for (size_t i = lookAhead; i-- > 0;) {
    if (isClear(at_, middleOf(cells[i]), extent_, i > 0 ? dearest[i] : never)) return middleOf(cells[i]);
  }
  // A corner is in the way. From wholly inside its own cell, the next is always clear.
  return within(cell, at_);
}

Course::Leg Course::legTo(Vec2 goal, double lookDistance) {
  const Vec2 wanted = inCells(goal);
  const bool isGoalOutside = isOutside(cellAt(wanted));
  const Cell cell = cellAt(at_);
  const bool startsOutside = mayLeave_;
  mayLeave_ |= isGoalOutside;
  const Leg none{inScene(at_), goal, never};
  const std::optional<Cell> goalCell = openCellNear(wanted);
  if (!goalCell && !startsOutside) return none;
  const Vec2 end = isGoalOutside || !goalCell ? wanted : fitted(*goalCell, wanted);
  const Vec2 endInScene = end == wanted ? goal : inScene(end);
  const double distance = length(end - at_);

  if (startsOutside) return {endInScene, endInScene, distance, isGoalOutside || isClear(at_, end, extent_)};
  if (costAt(cell) == 0) {
    const std::optional<Cell> exit = openCellNear(at_);
    return exit ? Leg{inScene(within(*exit, at_)), endInScene, distance} : none;
  }
  const bool isNear = distance <= goalSight || length(goal - none.aim) <= lookDistance;
  if (isNear && isClear(at_, end, extent_, std::max(costAt(cell), costAt(*goalCell))))
    return {endInScene, endInScene, distance, true};
  if (cell == *goalCell) {
    const Vec2 inside = within(cell, at_);
    if (length(inside - at_) > wallSlack && !isClear(at_, end, extent_))
      return {inScene(inside), endInScene, distance, !isGoalOutside};
    return {endInScene, endInScene, distance, true};
  }

  FlowField& field = ground_->fieldTo(onMap(*goalCell));
  const FlowField::Way way = field.wayFrom(onMap(cell));
  if (!way.exists()) return none;
  const Vec2 next = middleOf(offMap(way.next));
  const double wayLeft = way.cost + length(next - at_) - length(next - middleOf(cell));
  return {inScene(aimAlong(field, cell)), endInScene, wayLeft, isNear && isClear(at_, end, {})};
}

Vec2 Course::slide(Vec2 step, Vec2 fallback) const {
  if (step == Vec2{}) return step;
  const Vec2 from = inScene(at_);
  const Vec2 to = inCells(from + step);
  if (isClear(at_, to, extent_)) return step;
  if (!isClear(at_, at_, extent_)) return fallback;
  std::array<Vec2, 2> slides{{{to.x, at_.y}, {at_.x, to.y}}};
  if (std::abs(to.y - at_.y) > std::abs(to.x - at_.x)) std::swap(slides[0], slides[1]);
  for (const Vec2 end : slides) {
    const Vec2 slid = inScene(end) - from;
    // Between slanted axes, one part of a step can be longer than the whole.
    if (isClear(at_, end, extent_))
      return length(slid) > length(step) ? slid * (length(step) / length(slid)) : slid;
  }
  return {};
}

}  // namespace orrery
