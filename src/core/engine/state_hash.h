#pragma once

#include <cstdint>
#include <vector>

#include "core/engine/engine.h"

namespace orrery {

/// A digest of the simulation's state. It reads fields, never raw memory, so it does not depend on where
/// things are stored, on the order in which assets arrived, or on whether the game was drawn.
uint64_t stateHash(const Engine& engine);

/// Gives the same value as `stateHash`, for the cost of what has changed since it was last asked. Components
/// enter the hash as a sum of their own digests, so it replaces those of the rows that are marked. A game has
/// only one, since they would share a watcher.
class IncrementalHash {
 public:
  uint64_t update(Engine& engine);

 private:
  void rehash(World& world, const Row& row);
  void forget(World& world, const Row& row);
  void replace(const World& world, const Row& row, uint64_t digest);

  /// By type, then by the row's index in its pool.
  std::vector<std::vector<uint64_t>> digests_;
  uint64_t sum_ = 0;
};

}  // namespace orrery
