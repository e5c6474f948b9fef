#pragma once

#include <optional>

#include "scene/map_grid.h"
#include "world/world.h"

// Points are in the entity's own space. Only fields count: never pixels, nor what a browser measures.
namespace orrery {

/// Whether a visible Sprite, Shape or tile of the entity is there.
bool showsAt(const World& world, const Node& entity, Vec2 point, double time);
/// The same for a Text or a BitmapText.
bool showsTextAt(const World& world, const Node& entity, Vec2 point);
bool collidesAt(const World& world, const Node& entity, Vec2 point);
/// Whether it has any of the components that `showsAt` asks, visible or not.
bool hasLooks(const World& world, const Node& entity);
/// The cell of its TileMap, if it has one.
std::optional<Cell> cellAt(const World& world, const Node& entity, Vec2 point);

inline bool isInBox(Vec2 point, const Rect& box) {
  return point.x >= box.x && point.x < box.right() && point.y >= box.y && point.y < box.bottom();
}

}  // namespace orrery
