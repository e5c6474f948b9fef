#pragma once

// What our own tools need beyond the public API. None of it is in a shipped game.

#include "core/engine/module.h"

namespace orrery {

void addEditing(Module& module);
void addFrames(Module& module);
void addOverview(Module& module);
void addPreview(Module& module);
void addReflection(Module& module);
void addTileEditing(Module& module);

/// What the core shares with JavaScript, as a module does by `Module::constants`.
Value coreConstants();

}  // namespace orrery
