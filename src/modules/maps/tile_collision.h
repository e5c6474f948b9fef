#pragma once

#include "core/schema/options.h"
#include "modules/maps/map_asset.h"

namespace orrery {

/// The grammar of each group of a TileMap's `collision`.
extern const OptionsType tileCollision;

/// Gives the tiles that a TileMap's `collision` names their shapes. Of two groups with a tile, the later
/// decides.
void applyCollision(const Value& groups, Tileset& tileset);

}  // namespace orrery
