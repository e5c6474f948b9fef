#pragma once

#include "core/engine/module.h"
#include "modules/maps/map_grid.h"

namespace orrery {

/// Refuses an area that is too large or too far out for one call. `subject` names it.
Result<CellBox> checkedArea(Vec2 corner, Vec2 size, std::string_view subject);

/// Adds the methods that edit many cells at once.
void addRegionMethods(ComponentEntry& tileMap);

}  // namespace orrery
