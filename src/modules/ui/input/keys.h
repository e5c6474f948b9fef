#pragma once

// What keys and pads do to the interface.

#include "modules/ui/view/presentation.h"

namespace orrery::ui {

/// Takes a press or a release of a code that is not a mouse button, and returns whether the game must not see
/// it.
bool routeKey(Presentation& shown, uint32_t code, bool isDown);

/// Whether a pad's stick moves the focus rather than anything in the game.
bool takesSticks(const Presentation& shown);

/// Once a tick: acts again for a key that is held.
void repeatKey(Presentation& shown);

/// Does what Enter does to a widget.
void activate(Presentation& shown, Node& widget, bool isByTouch);

/// Moves a Slider, a Choice or Tabs by so many steps.
void nudge(Presentation& shown, const Node& widget, int steps);

}  // namespace orrery::ui
