#pragma once

#include "core/engine/module.h"

namespace orrery {

/// Adds the components of worlds, and the steps that load and unload their levels.
void addLevels(Module& module);

}  // namespace orrery
