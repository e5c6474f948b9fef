#include "modules/physics/collider.h"

#include "core/scene/shape.h"
#include "core/scene/sprite.h"
#include "modules/physics/shapes/collision_shape.h"

namespace orrery {
namespace {

Rect centred(Vec2 size) { return {-size.x / 2, -size.y / 2, size.x, size.y}; }

/// The bounds of what the entity draws.
Rect visibleBox(const World& world, const Node& entity) {
  constexpr Vec2 fallback{16, 16};
  if (const auto* sprite = world.get<Sprite>(entity)) {
    if (const auto frame = sprite->currentFrame(world.service<Assets>(), 0)) return sprite->box(*frame);
    if (sprite->size.x > 0 && sprite->size.y > 0) return sprite->box({});
  }
  const auto* shape = world.get<Shape>(entity);
  if (shape == nullptr) return centred(fallback);
  if (shape->kind == ShapeKind::circle) return centred(Vec2{2, 2} * shape->radius);
  const bool hasPoints = shape->kind == ShapeKind::polygon || shape->kind == ShapeKind::line;
  if (hasPoints && !shape->points.items().empty()) return boundsOf(pointsIn(shape->points));
  return centred(shape->size);
}

}  // namespace

Status Collider::validate() const {
  return points.items().empty() ? Status() : checkPoints(shape, pointsIn(points));
}

Rect Collider::box(const World& world, const Node& owner) const {
  if (size.x > 0 && size.y > 0) return centred(size);
  const Rect shown = visibleBox(world, owner);
  return {size.x > 0 ? -size.x / 2 : shown.x, size.y > 0 ? -size.y / 2 : shown.y,
          size.x > 0 ? size.x : shown.width, size.y > 0 ? size.y : shown.height};
}

Rect Collider::ownBounds() const {
  if (shape >= ColliderShape::polygon) return points.items().empty() ? Rect{} : boundsOf(pointsIn(points));
  if (shape == ColliderShape::box) return centred(size);
  return centred(Vec2{1, 1} * (radius > 0 ? 2 * radius : std::min(size.x, size.y)));
}

Vec2 Collider::automaticValue(const World& world, const Node& owner, std::string_view /*field*/) const {
  return box(world, owner).size();
}

}  // namespace orrery
