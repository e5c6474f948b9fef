#pragma once

#include "modules/text/text.h"

namespace orrery {

/// Estimates the box of a Text's lines, in the entity's space. It uses the widths of a common sans-serif
/// font, so that the result is the same on every machine, whatever fonts it has.
Rect estimateBox(const Text& text);

}  // namespace orrery
