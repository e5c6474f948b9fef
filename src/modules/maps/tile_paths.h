#pragma once

#include "core/schema/options.h"
#include "core/world/world.h"
#include "modules/maps/map_grid.h"

namespace orrery {

extern const OptionsType pathOptions;
extern const OptionsType flowFieldOptions;

/// A path over an entity's TileMap as it is now, between cells in whole numbers. It is empty if there is
/// none.
Result<std::vector<Cell>> findTilePath(const World& world, const Node& entity, Vec2 from, Vec2 to,
                                       const Value& given);

}  // namespace orrery
