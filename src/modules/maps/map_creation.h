#pragma once

#include "core/engine/module.h"

namespace orrery {

/// Makes an entity with a TileMap that has no map file. `tiles` holds its numbers row by row, separated by
/// commas, since a Value for each would take many times the memory. On a failure nothing is made.
Result<Node*> createTileMap(const AssetWatch& watch, Engine& engine, Node& scene, const Value& options,
                            const std::string& tiles);

}  // namespace orrery
