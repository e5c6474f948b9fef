#include "engine/hit_areas.h"

#include "physics/collision_shape.h"
#include "render/bitmap_texts.h"
#include "scene/shape.h"
#include "scene/sprite.h"
#include "scene/text_estimate.h"
#include "scene/tile_map.h"

namespace orrery {
namespace {

/// A hairline can still be hit.
constexpr double leastReach = 2;

bool isInCapsule(Vec2 point, Vec2 half) {
  const double radius = std::min(half.x, half.y);
  return length({std::max(0.0, std::abs(point.x) - half.x + radius),
                 std::max(0.0, std::abs(point.y) - half.y + radius)}) <= radius;
}

/// Within `reach` of the path, or inside it if it is closed, by the winding rule that a canvas fills with.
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

std::optional<TileMapView> tilesOf(const World& world, const Node& entity) {
  const auto* tileMap = world.get<TileMap>(entity);
  return tileMap != nullptr ? TileMapView::of(*tileMap, world.service<Assets>()) : std::nullopt;
}

bool hasTileAt(const World& world, const Node& entity, Vec2 point) {
  const auto tiles = tilesOf(world, entity);
  return tiles && tiles->at(tiles->grid().cellAt(point)) != Gid{};
}

}  // namespace

bool showsAt(const World& world, const Node& entity, Vec2 point, double time) {
  if (const auto* sprite = world.get<Sprite>(entity); sprite != nullptr && sprite->visible) {
    const auto frame = sprite->currentFrame(world.service<Assets>(), time);
    if (frame && isInBox(point, sprite->box(*frame))) return true;
  }
  if (const auto* shape = world.get<Shape>(entity);
      shape != nullptr && shape->visible && isInShape(point, *shape))
    return true;
  const auto* tileMap = world.get<TileMap>(entity);
  return tileMap != nullptr && tileMap->visible && hasTileAt(world, entity, point);
}

bool showsTextAt(const World& world, const Node& entity, Vec2 point) {
  if (const auto* text = world.get<Text>(entity);
      text != nullptr && text->visible && isInBox(point, estimateBox(*text)))
    return true;
  const auto* text = world.get<BitmapText>(entity);
  if (text == nullptr || !text->visible) return false;
  const auto font = world.service<Assets>().share<BitmapFont>(text->font);
  return font != nullptr && isInBox(point, boxOf(*text, *font));
}

bool collidesAt(const World& world, const Node& entity, Vec2 point) {
  if (const auto* tileMap = world.get<TileMap>(entity))
    return tileMap->solid && hasTileAt(world, entity, point);
  const auto* collider = world.get<Collider>(entity);
  if (collider == nullptr) return false;
  point -= collider->offset;
  if (collider->shape >= ColliderShape::polygon) {
    const auto* shape = collider->points.items().empty() ? world.get<Shape>(entity) : nullptr;
    const bool closed = collider->shape == ColliderShape::polygon;
    return isOnPath(point, (shape != nullptr ? shape->points : collider->points).items(), closed,
                    closed ? 0 : leastReach);
  }
  const Rect box = CollisionShape::of(world, entity, *collider, {}).box;
  if (collider->shape == ColliderShape::box) return isInBox(point, box);
  return isInCapsule(point - Vec2{box.x, box.y} - box.size() / 2, box.size() / 2);
}

bool hasLooks(const World& world, const Node& entity) {
  return world.row<Sprite>(entity) != nullptr || world.row<TileMap>(entity) != nullptr ||
         world.row<Shape>(entity) != nullptr;
}

std::optional<Cell> cellAt(const World& world, const Node& entity, Vec2 point) {
  const auto tiles = tilesOf(world, entity);
  return tiles ? std::optional(tiles->grid().cellAt(point)) : std::nullopt;
}

}  // namespace orrery
