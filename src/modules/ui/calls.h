#pragma once

#include "core/engine/module.h"

namespace orrery::ui {

/// For web/modules/ui: making boxes, themes, languages and settings.
void addContentCalls(Module& module);
/// For the host: input, and all that depends on the layout. None of these changes the simulation.
void addPresentationCalls(Module& module);

}  // namespace orrery::ui
