#pragma once

#include "world/world.h"

namespace orrery {

/// Warns of a Sprite whose image lacks its frame, and of a TileMap whose map lacks its layer. A write cannot
/// refuse either, since the file may come later and the two fields are written one after the other.
class AssetChecks {
 public:
  /// Looks at what has changed since the last call, or at everything if a file has arrived.
  void update(World& world);

 private:
  uint32_t assetRevision_ = 0;
};

}  // namespace orrery
