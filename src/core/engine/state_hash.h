#pragma once

#include <cstdint>

#include "core/engine/engine.h"

namespace orrery {

/// A digest of the simulation's state. It reads fields, never raw memory, so it does not depend on where
/// things are stored, on the order in which assets arrived, or on whether the game was drawn.
uint64_t stateHash(const Engine& engine);

}  // namespace orrery
