#include "core/engine/hit_areas.h"

#include "core/scene/shape.h"
#include "core/scene/sprite.h"

namespace orrery {
namespace {

bool isInShape(Vec2 point, const Shape& shape) {
  const double rim = shape.stroke.a > 0 || !shape.strokeGradient.isNull() ? shape.strokeWidth / 2 : 0;
  const Vec2 half = shape.size / 2 + Vec2{rim, rim};
  switch (shape.kind) {
    case ShapeKind::rectangle: return isInBox(point, {-half.x, -half.y, 2 * half.x, 2 * half.y});
    case ShapeKind::circle: return length(point) <= shape.radius + rim;
    case ShapeKind::ellipse: return length({point.x / half.x, point.y / half.y}) <= 1;
    case ShapeKind::capsule: return isInCapsule(point, half);
    case ShapeKind::polygon: return isOnPath(point, shape.points.items(), true, rim);
    case ShapeKind::line:
      return isOnPath(point, shape.points.items(), false, std::max(leastReach, shape.strokeWidth / 2));
    default: return false;
  }
}

/// Whether `holds(test, row)` for any of the entity's components that has a HitTest.
template <class Holds>
bool anyTest(const World& world, const Node& entity, Holds holds) {
  for (const Row* row = entity.firstRow; row != nullptr; row = row->next) {
    const auto* test = world.trait<HitTest>(row->type);
    if (test != nullptr && !row->is(Row::removed) && holds(*test, *row)) return true;
  }
  return false;
}

}  // namespace

bool isInCapsule(Vec2 point, Vec2 half) {
  const double radius = std::min(half.x, half.y);
  return length({std::max(0.0, std::abs(point.x) - half.x + radius),
                 std::max(0.0, std::abs(point.y) - half.y + radius)}) <= radius;
}

bool isOnPath(Vec2 point, std::span<const Value> path, bool closed, double reach) {
  int winding = 0;
  for (size_t i = 0; i + (closed ? 0 : 1) < path.size(); ++i) {
    const Vec2 from = path[i].vector() - point;
    const Vec2 to = path[(i + 1) % path.size()].vector() - point;
    const Vec2 edge = to - from;
    const double share = edge == Vec2{} ? 0 : std::clamp(-dot(from, edge) / dot(edge, edge), 0.0, 1.0);
    if (length(from + edge * share) <= reach) return true;
    if ((from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0)) winding += to.y > 0 ? 1 : -1;
  }
  return closed && winding != 0;
}

bool showsAt(const World& world, const Node& entity, Vec2 point, double time, bool withEstimates) {
  if (const auto* sprite = world.get<Sprite>(entity); sprite != nullptr && sprite->visible) {
    const auto frame = sprite->currentFrame(world.service<Assets>(), time);
    if (frame && isInBox(point, sprite->box(*frame))) return true;
  }
  if (const auto* shape = world.get<Shape>(entity);
      shape != nullptr && shape->visible && isInShape(point, *shape))
    return true;
  return anyTest(world, entity, [&](const HitTest& test, const Row& row) {
    return test.shows != nullptr && (withEstimates || !test.isEstimate) && test.shows(world, row, point);
  });
}

bool collidesAt(const World& world, const Node& entity, Vec2 point) {
  return anyTest(world, entity, [&](const HitTest& test, const Row& row) {
    return test.collides != nullptr && test.collides(world, row, point);
  });
}

bool hasLooks(const World& world, const Node& entity) {
  return world.row<Sprite>(entity) != nullptr || world.row<Shape>(entity) != nullptr ||
         anyTest(world, entity,
                 [](const HitTest& test, const Row&) { return test.shows != nullptr && !test.isEstimate; });
}

bool canCollide(const World& world, const Node& entity) {
  return anyTest(world, entity, [](const HitTest& test, const Row&) { return test.collides != nullptr; });
}

std::optional<Vec2> cellAt(const World& world, const Node& entity, Vec2 point) {
  std::optional<Vec2> cell;
  anyTest(world, entity, [&](const HitTest& test, const Row& row) {
    if (test.cellAt != nullptr) cell = test.cellAt(world, row, point);
    return cell.has_value();
  });
  return cell;
}

}  // namespace orrery
