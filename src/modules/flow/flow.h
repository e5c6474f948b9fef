#pragma once

#include "core/engine/module.h"

namespace orrery {

// The two halves of `installFlow`.
void addTimers(Module& module);
void addStates(Module& module);

}  // namespace orrery
