#pragma once

#include "core/scene/assets.h"
#include "core/world/world.h"

namespace orrery {

/// Finds the components whose fields may no longer match their files. Such a mistake cannot be refused when
/// the field is written, since the file may load later and fields are written one at a time.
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
