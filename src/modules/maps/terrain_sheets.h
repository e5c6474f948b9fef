#pragma once

#include "core/schema/options.h"
#include "modules/maps/map_asset.h"

namespace orrery {

/// The grammar of each of a TileMap's `terrains`.
extern const OptionsType terrainSheet;

/// The Wang set that one of `terrains` stands for. Its ids are gids.
Result<WangSet> wangSetOfSheet(std::string_view name, const Value& sheet, const MapAsset& map);

}  // namespace orrery
