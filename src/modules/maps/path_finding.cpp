#include "modules/maps/path_finding.h"

#include "core/base/hasher.h"

namespace orrery {
namespace {

constexpr size_t maxVisited = 1'100'000;
/// √2 to 21 bits, so that sums are exact and equal ways tie, whatever the order of their steps.
constexpr double diagonalStep = 1482910 * 0x1p-20;
constexpr double unreached = std::numeric_limits<double>::infinity();

/// Edges first. A hexagon's six neighbours are the first six.
constexpr std::array<Cell, 8> moves{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}, {-1, 1}, {1, 1}, {-1, -1}}};

/// Gives staggered and hexagonal grids straight axes, along which every cell has its neighbours at the same
/// offsets.
struct Axes {
  explicit Axes(const MapGrid& grid)
      : isHexagonal(grid.orientation == Orientation::hexagonal),
        isStaggered(isHexagonal || grid.orientation == Orientation::staggered),
        swaps(grid.staggerX),
        shift(grid.staggerEven ? 0 : 1) {}

  [[nodiscard]] Cell swapped(Cell cell) const { return swaps ? Cell{cell.y, cell.x} : cell; }
  [[nodiscard]] Cell straight(Cell cell) const {
    if (!isStaggered) return cell;
    const auto [column, row] = swapped(cell);
    const int32_t along = column + ((row + shift) >> 1);
    return {along, row - along};
  }
  [[nodiscard]] Cell moved(Cell cell, Cell move) const {
    const Cell at = straight(cell);
    const Cell to{at.x + move.x, at.y + move.y};
    return isStaggered ? swapped({to.x - ((to.x + to.y + shift) >> 1), to.x + to.y}) : to;
  }

  bool isHexagonal;
  bool isStaggered;
  bool swaps;
  int32_t shift;
};

class PathSearch {
 public:
  PathSearch(const MapGrid& grid, const PathQuery& query)
      : query_(query), axes_(grid), goal_(axes_.straight(query.to)) {}

  Result<std::vector<Cell>> run() {
    if (!query_.area.contains(query_.from)) return std::vector<Cell>();
    const uint32_t start = spotAt(query_.from);
    if (!query_.closest && query_.to != query_.from && !isOpen(query_.to)) return std::vector<Cell>();
    reach(start, start, 0);
    uint32_t best = start;
    while (!open_.empty() && spots_[best].cell != query_.to) {
      std::ranges::pop_heap(open_, comesLater);
      const Candidate next = open_.back();
      open_.pop_back();
      if (std::exchange(spots_[next.spot].isSettled, true)) continue;
      if (distanceToGoal(spots_[next.spot].cell) < distanceToGoal(spots_[best].cell)) best = next.spot;
      expand(next.spot);
      if (spots_.size() > maxVisited)
        return fail(Code::limitExceeded, "findPath looked at over a million cells. Give it a maxCost.");
    }
    std::vector<Cell> path;
    if (spots_[best].cell != query_.to && !query_.closest) return path;
    for (; best != start; best = spots_[best].before) path.push_back(spots_[best].cell);
    path.push_back(query_.from);
    std::ranges::reverse(path);
    return path;
  }

 private:
  struct Spot {
    Cell cell;
    double cost = 0;
    double total = unreached;
    uint32_t before = 0;
    bool isSettled = false;
  };
  struct Candidate {
    double estimate;
    float distance;
    uint32_t spot;
  };

  /// A total order, so that the path does not depend on how the heap is built.
  static bool comesLater(const Candidate& a, const Candidate& b) {
    if (a.estimate != b.estimate) return a.estimate > b.estimate;
    return a.distance != b.distance ? a.distance > b.distance : a.spot > b.spot;
  }

  /// In steps of cost 1, with nothing in the way.
  [[nodiscard]] double distanceToGoal(Cell cell) const {
    const Cell at = axes_.straight(cell);
    const double x = static_cast<double>(goal_.x) - at.x;
    const double y = static_cast<double>(goal_.y) - at.y;
    const double sum = std::abs(x) + std::abs(y);
    if (axes_.isHexagonal) return (sum + std::abs(x + y)) / 2;
    return query_.diagonal ? sum - (2 - diagonalStep) * std::min(std::abs(x), std::abs(y)) : sum;
  }

  uint32_t spotAt(Cell cell) {
    if (2 * spots_.size() >= places_.size()) {
      places_.assign(std::max<size_t>(4 * places_.size(), 1024), 0);
      for (uint32_t index = 0; index < spots_.size(); ++index) placeOf(spots_[index].cell) = index + 1;
    }
    uint32_t& place = placeOf(cell);
    if (place == 0) {
      spots_.push_back({cell, query_.costOf(cell)});
      place = static_cast<uint32_t>(spots_.size());
    }
    return place - 1;
  }

  uint32_t& placeOf(Cell cell) {
    for (auto at = static_cast<size_t>(scramble(std::bit_cast<uint64_t>(cell)));; ++at) {
      uint32_t& place = places_[at & (places_.size() - 1)];
      if (place == 0 || spots_[place - 1].cell == cell) return place;
    }
  }

  bool isOpen(Cell cell) {
    if (!query_.area.contains(cell)) return false;
    const uint32_t spot = spotAt(cell);
    return spots_[spot].cost > 0;
  }

  void reach(uint32_t index, uint32_t before, double total) {
    Spot& spot = spots_[index];
    if (spot.isSettled || total >= spot.total || total > query_.maxCost + 1e-9) return;
    spot.total = total;
    spot.before = before;
    const double distance = distanceToGoal(spot.cell);
    const double estimate = total + distance * query_.lowestCost;
    open_.push_back({estimate, static_cast<float>(distance), index});
    std::ranges::push_heap(open_, comesLater);
  }

  void expand(uint32_t index) {
    const Cell cell = spots_[index].cell;
    const size_t count = axes_.isHexagonal ? 6 : (query_.diagonal ? 8 : 4);
    for (const Cell move : std::span(moves).first(count)) {
      const Cell next = axes_.moved(cell, move);
      const bool crosses = !axes_.isHexagonal && move.x != 0 && move.y != 0;
      if (!query_.area.contains(next)) continue;
      if (crosses && !(isOpen(axes_.moved(cell, {move.x, 0})) && isOpen(axes_.moved(cell, {0, move.y}))))
        continue;
      const uint32_t spot = spotAt(next);
      const double cost = spots_[spot].cost * (crosses ? diagonalStep : 1);
      if (cost > 0) reach(spot, index, spots_[index].total + cost);
    }
  }

  const PathQuery& query_;
  Axes axes_;
  Cell goal_;
  std::vector<Spot> spots_;
  /// A hash table of each cell's index in `spots_`, plus one. It is no array, since a map may be infinite.
  std::vector<uint32_t> places_;
  std::vector<Candidate> open_;
};

}  // namespace

Result<std::vector<Cell>> findPath(const MapGrid& grid, const PathQuery& query) {
  return PathSearch(grid, query).run();
}

}  // namespace orrery
