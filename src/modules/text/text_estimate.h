#pragma once

#include "modules/text/text.h"

namespace orrery {

/// About where a Text's lines are, in the entity's space. It goes by the widths of a common sans-serif font,
/// so that it is the same on every machine whatever fonts that has.
Rect estimateBox(const Text& text);

}  // namespace orrery
