#pragma once

#include "core/engine/module.h"

namespace orrery {

// The parts of `installFlow`.
void addTimers(Module& module);
void addWaitingSteps(Module& module);
void addStates(Module& module);

}  // namespace orrery
