#include "modules/physics/shapes/outline.h"

namespace orrery {
namespace {

/// The subdivisions of a pixel to which coordinates are rounded.
constexpr double resolution = 64;

bool meet(Vec2 a, Vec2 b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y) < 2 / resolution; }

}  // namespace

void appendLoop(std::span<const Vec2> path, bool closed, bool oneWay, std::vector<Edge>& out) {
  const auto append = [&](std::span<const Vec2> loop) {
    for (size_t i = 0, n = loop.size(); i < n && n > 1; ++i)
      out.push_back({loop[(i + n - 1) % n], loop[i], loop[(i + 1) % n], loop[(i + 2) % n], oneWay});
  };
  if (closed || path.size() < 3) return append(path);
  std::vector<Vec2> loop(path.begin(), path.end());
  if (path.front() == path.back()) {
    loop.pop_back();
    append(loop);
    std::ranges::reverse(loop);
  } else {
    for (size_t i = path.size() - 2; i > 0; --i) loop.push_back(path[i]);
  }
  append(loop);
}

void OutlineMerger::add(Vec2 from, Vec2 to, bool wanted) {
  Vec2 way = directionOf(to - from);
  if (way.x < -1e-9 || (way.x < 1e-9 && way.y < 0)) way = -way;
  const auto addStop = [&](Vec2 point, int change) {
    Stop& stop = stops_[{std::llround(way.y * 1e9), std::llround(cross(way, from) * resolution),
                         std::llround(dot(way, point) * resolution)}];
    stop = {point, stop.all + change, stop.wanted + (wanted ? change : 0)};
  };
  addStop(from, 1);
  addStop(to, -1);
}

// The counts are back at zero at the end of each line, so one pass serves them all.
std::vector<OutlineMerger::Run> OutlineMerger::runs() const {
  std::vector<Run> found;
  int all = 0;
  int wanted = 0;
  int way = 0;
  Run run;
  for (const auto& [key, stop] : stops_) {
    all += stop.all;
    wanted += stop.wanted;
    const int nextWay = std::clamp(all, -1, 1);
    const bool nextWanted = wanted * nextWay > 0;
    if (nextWay == way && nextWanted == run.wanted) continue;
    run.to = stop.point;
    if (way != 0) found.push_back(way > 0 ? run : Run{run.to, run.from, run.wanted});
    run = {stop.point, {}, nextWanted};
    way = nextWay;
  }
  return found;
}

void OutlineMerger::appendTo(std::vector<Edge>& out, bool oneWay) const {
  const auto all = runs();
  for (const Run& run : all) {
    if (!run.wanted) continue;
    // With no neighbour, the end is a square corner. Of several neighbours, only the most concave turn can be
    // reached.
    const Vec2 way = directionOf(run.to - run.from);
    Vec2 before = edgeNormal(run.from, run.to);
    Vec2 after = -before;
    for (const Run& other : all) {
      const bool leads = meet(other.to, run.from);
      const bool follows = meet(other.from, run.to);
      if (!leads && !follows) continue;
      const Vec2 otherWay = directionOf(other.to - other.from);
      if (leads && cross(otherWay, way) < cross(before, way)) before = otherWay;
      if (follows && cross(way, otherWay) < cross(way, after)) after = otherWay;
    }
    out.push_back({run.from - before, run.from, run.to, run.to + after, oneWay});
  }
}

}  // namespace orrery
