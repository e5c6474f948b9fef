#pragma once

#include "core/scene/assets.h"
#include "core/world/world.h"

namespace orrery {

/// Finds the components that may no longer agree with their files. A write cannot refuse such a mistake,
/// since the file may come later and the fields are written one after the other.
class AssetCheck {
 public:
  /// Visits the running rows that have changed since the last call, or all of them if a file has arrived.
  template <class Check>
  void visit(Pool& pool, const Assets& assets, Check check) {
    const auto ifRunning = [&](const Row& row) {
      if (row.is(Row::running)) check(row);
    };
    pool.forEachChanged(Watcher::owner, ifRunning);
    if (std::exchange(assetRevision_, assets.revision()) != assets.revision()) pool.forEach(ifRunning);
  }

 private:
  uint32_t assetRevision_ = 0;
};

/// Warns of a Sprite whose image lacks its frame.
class SpriteChecks {
 public:
  void update(World& world);

 private:
  AssetCheck check_;
};

}  // namespace orrery
