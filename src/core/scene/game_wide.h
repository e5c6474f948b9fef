#pragma once

#include "core/world/world.h"

namespace orrery {

/// What belongs to the game as a whole is kept in hidden components on the default screen, which is the first
/// node and is never destroyed. It is then hashed and saved like any other.
inline Node& gameNode(const World& world) { return *world.nodes.firstRoot(); }

/// None until the game has used it.
template <class T>
T* findGameWide(const World& world) {
  Row* row = world.row<T>(gameNode(world));
  return row != nullptr ? &row->as<T>() : nullptr;
}

template <class T>
T& gameWide(World& world) {
  T* found = findGameWide<T>(world);
  return found != nullptr ? *found : world.add<T>(gameNode(world));
}

}  // namespace orrery
