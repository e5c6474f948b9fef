#pragma once

#include "core/engine/module.h"

namespace orrery {

void addTileMethods(ComponentEntry& tileMap);

}  // namespace orrery
