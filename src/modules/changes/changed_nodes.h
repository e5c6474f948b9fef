#pragma once

#include <vector>

#include "core/world/world.h"

namespace orrery {

/// Tells subscribers and tools which nodes have changed.
class ChangedNodes {
 public:
  /// The ids since the last call, with repeats, ended by a 0.
  const Id* take(World& world) {
    isNoting_ = true;
    const auto noteOwner = [this](const Row& row) { note(*row.owner); };
    const auto pools = world.pools();
    for (; watchedPools_ < pools.size(); ++watchedPools_)
      pools[watchedPools_]->onFree.emplace_back(noteOwner);
    for (const auto& pool : pools) pool->forEachChanged(Watcher::tooling, noteOwner);
    noted_.push_back(Id::none);
    taken_.clear();
    taken_.swap(noted_);
    return taken_.data();
  }

  /// For a change that leaves no marked row behind.
  void note(const Node& node) {
    if (isNoting_) noted_.push_back(node.id);
  }

  void stop() {
    isNoting_ = false;
    noted_.clear();
  }

 private:
  bool isNoting_ = false;
  size_t watchedPools_ = 0;
  std::vector<Id> noted_, taken_;
};

}  // namespace orrery
