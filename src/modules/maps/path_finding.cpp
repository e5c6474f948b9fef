#include "modules/maps/path_finding.h"

#include "core/base/hasher.h"

namespace orrery {
namespace {

constexpr size_t maxVisited = 1'100'000;
/// A search that has looked at no more cells than this goes on without a survey.
constexpr size_t shortSearch = 256;
/// For each cell that A* expands, and together about as costly.
constexpr size_t surveySteps = 24;
constexpr double unreached = std::numeric_limits<double>::infinity();

class PathSearch {
 public:
  PathSearch(const PathQuery& query, KnownEnclosures& known)
      : query_(query), axes_(query.axes), survey_(query, known) {}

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
      if (query_.distanceToGoal(spots_[next.spot].cell) < query_.distanceToGoal(spots_[best].cell))
        best = next.spot;
      expand(next.spot);
      if (spots_.size() <= shortSearch) continue;
      // At the limit the survey runs to its end, so that the outcome does not depend on what it knew before.
      const bool isAtLimit = spots_.size() > maxVisited;
      const double toBeat = query_.closest ? query_.distanceToGoal(spots_[best].cell) : 1;
      if (survey_.rulesOutNearerThan(toBeat, isAtLimit ? SIZE_MAX : surveySteps)) break;
      if (isAtLimit)
        return fail(Code::limitExceeded, "findPath looked at over a million cells. Give it a maxCost.");
    }
    const bool hasSeenAll = open_.empty() && !wasCutShort_ && spots_[best].cell != query_.to;
    if (hasSeenAll && spots_.size() > KnownEnclosures::minCells) survey_.encloseStart();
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
    if (spot.isSettled || total >= spot.total) return;
    if (total > query_.maxCost + 1e-9) {
      wasCutShort_ = true;
      return;
    }
    spot.total = total;
    spot.before = before;
    const double distance = query_.distanceToGoal(spot.cell);
    const double estimate = total + distance * query_.lowestCost;
    open_.push_back({estimate, static_cast<float>(distance), index});
    std::ranges::push_heap(open_, comesLater);
  }

  void expand(uint32_t index) {
    const Cell cell = spots_[index].cell;
    for (const Cell move : axes_.moves(query_.diagonal)) {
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
  GridAxes axes_;
  GoalSurvey survey_;
  /// Whether `maxCost` has kept it from some cell.
  bool wasCutShort_ = false;
  std::vector<Spot> spots_;
  /// A hash table of each cell's index in `spots_`, plus one. It is no array, since a map may be infinite.
  std::vector<uint32_t> places_;
  std::vector<Candidate> open_;
};

}  // namespace

Result<std::vector<Cell>> findPath(const PathQuery& query, KnownEnclosures& known) {
  return PathSearch(query, known).run();
}

}  // namespace orrery
