#pragma once

#include "core/render/drawing.h"
#include "modules/text/text.h"

/// Texts that the canvas draws itself.
namespace orrery {

/// In the entity's space. It is generous, since only the host can measure text.
Rect boundsOf(const Text& text);
void drawText(const Brush& brush, const Text& text, const Matrix& toScreen);
/// As `drawText`, with no culling, and with no snapping to the pixels of pixel art.
void placeText(const Brush& brush, const Text& text, const Matrix& toScreen,
               commands::TextDirection direction);

}  // namespace orrery
