#pragma once

#include "modules/ui/view/presentation.h"

namespace orrery::ui {

/// Shows the interface a change of one of the channels of core/input, before the game hears of it. Returns
/// whether the interface has taken it, so that the game must not.
bool routeInput(Presentation& shown, uint32_t channel, Vec2 value);

}  // namespace orrery::ui
