#pragma once

// What the mouse and fingers do to the interface. A pointer is a finger's number, or `mousePointer`.

#include "modules/ui/view/presentation.h"

namespace orrery::ui {

/// Whether the interface, rather than the game, is what a pointer at this point is on.
bool coversPoint(Presentation& shown, Vec2 point);

// These return whether the game must not see it.
bool pressPointer(Presentation& shown, uint32_t pointer, Vec2 point);
bool releasePointer(Presentation& shown, uint32_t pointer, bool isCancelled);
bool turnWheel(Presentation& shown, Vec2 pixels);

void movePointer(Presentation& shown, uint32_t pointer, Vec2 point);

/// Once a tick: measures the speed of drags, and scrolls a list at whose edge an item is held.
void followPointers(Presentation& shown);

}  // namespace orrery::ui
