#pragma once

#include "core/world/world.h"

namespace orrery {

/// State of the game as a whole is kept in hidden components on the default screen, which is the first node
/// and is never destroyed. So it is hashed and saved like any other component.
inline Node& gameNode(const World& world) { return *world.nodes.firstRoot(); }

/// Null until the game has first used that component.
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
