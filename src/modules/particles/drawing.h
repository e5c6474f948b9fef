#pragma once

#include "core/render/drawing.h"

namespace orrery {

/// Draws an Emitter's particles: plain squares as one command of `Dot`s, and anything else as quads.
void drawEmitter(const DrawContext& context, const Brush& brush, const Row& row,
                 const Matrix& entityToScreen);

}  // namespace orrery
