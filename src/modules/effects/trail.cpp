#include "modules/effects/trail.h"

#include "core/scene/sprite.h"
#include "core/scene/transform.h"
#include "core/world/saved.h"

namespace orrery {
namespace {

using PointNumbers = std::array<double, 8>;

PointNumbers numbersOf(const Trail::Point& point) {
  const auto& [position, rotation, scale] = point.pose;
  const double flags = (point.flipX ? 1 : 0) + (point.flipY ? 2 : 0) + (point.isFirst ? 4 : 0);
  return {position.x, position.y, rotation, scale.x, scale.y, point.age, static_cast<double>(point.frame),
          flags};
}

Trail::Point pointFrom(const PointNumbers& numbers) {
  const auto [x, y, rotation, scaleX, scaleY, age, frame, flags] = numbers;
  const auto bits = static_cast<int>(std::clamp(flags, 0.0, 7.0));
  return {{{x, y}, rotation, {scaleX, scaleY}},
          age,
          static_cast<int32_t>(std::clamp<double>(frame, 0, INT32_MAX)),
          (bits & 1) != 0,
          (bits & 2) != 0,
          (bits & 4) != 0};
}

void extendTrail(const World& world, Trail& trail, const Node& entity) {
  const bool isRibbon = trail.kind == TrailKind::ribbon;
  if (!isRibbon && !trail.points.empty() && trail.points.back().age < trail.interval - 1e-9) return;
  Trail::Point point{.pose = worldPose(entity), .isFirst = !trail.isJoined};
  if (const Sprite* sprite = isRibbon ? nullptr : world.get<Sprite>(entity)) {
    point.frame = sprite->frame;
    point.flipX = sprite->flipX;
    point.flipY = sprite->flipY;
  }
  trail.points.push_back(point);
}

}  // namespace

void updateTrails(World& world, double dt) {
  Pool& pool = world.pool<Trail>();
  pool.forEach([&](Row& row) {
    if (!row.owner->is(NodeKind::entity)) return;
    auto& trail = row.as<Trail>();
    // An entity that is switched off, as one in a pool is, must not come back with its old trail.
    if (!row.shown() && !trail.points.empty()) clearTrail(world, row);
    if (!row.is(Row::running) || dt <= 0 || (!trail.emitting && trail.points.empty())) return;
    pool.mark(row);
    trail.lastStep = dt;
    auto& points = trail.points;
    // Frames show moments of the last tick, and a ribbon's end lies between two points.
    size_t spent = 0;
    while (spent < points.size() && points[std::min(spent + 1, points.size() - 1)].age > trail.duration)
      spent++;
    points.erase(points.begin(), points.begin() + static_cast<ptrdiff_t>(spent));
    for (Trail::Point& point : points) point.age += dt;
    if (trail.emitting) extendTrail(world, trail, *row.owner);
    trail.isJoined = trail.emitting;
  });
}

void restTrails(World& world) {
  world.pool<Trail>().forEach([](Row& row) { row.as<Trail>().lastStep = 0; });
}

void breakTrails(World& world, Node& entity) {
  if (world.pool<Trail>().size() == 0) return;
  forEachInTree(entity, [&](const Node& node) {
    if (world.row<Trail>(node) != nullptr) world.touch<Trail>(node).isJoined = false;
  });
}

void clearTrail(World& world, Row& row) {
  world.pool<Trail>().mark(row);
  row.as<Trail>().points.clear();
  row.as<Trail>().isJoined = false;
}

void Trail::hashState(Hasher& hasher) const {
  hasher.addInteger(isJoined && !points.empty() ? 1 : 0);
  for (const Point& point : points) {
    for (const double number : numbersOf(point)) hasher.addNumber(number);
  }
}

Value Trail::saveState(const World& /*world*/) const {
  if (points.empty()) return {};
  Value numbers = Value::array();
  for (const Point& point : points) {
    for (const double number : numbersOf(point)) numbers.push(number);
  }
  return Value::object({{"isJoined", isJoined}, {"points", numbers}});
}

Status Trail::loadState(World& /*world*/, const Value& saved) {
  points.clear();
  isJoined = saved["isJoined"].boolean();
  const auto items = saved["points"].items();
  PointNumbers numbers{};
  if (items.size() % numbers.size() != 0) return damaged(saved, "A trail");
  for (size_t i = 0; i < items.size(); i++) {
    if (!items[i].isNumber()) return damaged(saved, "A trail");
    numbers[i % numbers.size()] = items[i].number();
    if ((i + 1) % numbers.size() == 0) points.push_back(pointFrom(numbers));
  }
  return {};
}

}  // namespace orrery
