#pragma once

// The interface in words, for screen readers and for tests.

#include "modules/ui/view/presentation.h"

namespace orrery::ui {

/// What the player can see and reach, in order, as web/modules/ui/types.ts declares it.
Value describeInterface(Presentation& shown);

/// The box that has this label, in the game's words or the player's. One that can be reached comes first.
Node* findByLabel(Presentation& shown, std::string_view label);
/// The labels of the boxes that show.
Value listLabels(Presentation& shown);

}  // namespace orrery::ui
