#pragma once

#include "core/content/definitions.h"
#include "core/scene/scene_plan.h"
#include "formats/tiled/tiled_map.h"

namespace orrery::tiled {

/// The scene that a map describes. `solid` names the layers or groups that collide: null, a name or a list.
Result<ScenePlan> planScene(const TiledMap& map, const Value& solid, World& world, Definitions& definitions);

}  // namespace orrery::tiled
