#pragma once

#include "formats/tiled/element.h"
#include "modules/maps/map_asset.h"

namespace orrery::tiled {

/// Adds the Wang sets of a tileset whose tiles have been read, in the form that Tiled has saved since 1.5. A
/// map can be played without them, so a tile that cannot be used is left out rather than refused.
void readWangSets(const Element& element, Tileset& tileset);

/// The `name`, `properties` and `terrains` of each Wang set, for a game to read. Null if neither they nor
/// their terrains have properties.
Value describeWangSets(const Element& tileset);

}  // namespace orrery::tiled
