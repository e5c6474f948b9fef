#pragma once

#include "core/content/definitions.h"
#include "core/scene/scene_plan.h"

namespace orrery {

/// Checks all of a scene file, and changes nothing. A part of a scene may refer to ids that it does not hold.
Result<ScenePlan> readScene(std::string_view text, const std::string& file, World& world,
                            Definitions& definitions, Vec2 viewSize, bool isPart = false);

}  // namespace orrery
