#pragma once

#include "render/brush.h"
#include "scene/shape.h"
#include "scene/text.h"

/// Shapes and texts, which the canvas draws itself. Bounds are in the entity's space, and `toScreen` starts
/// there.
namespace orrery {

/// Without the outline.
Rect boxOf(const Shape& shape);
Rect boundsOf(const Shape& shape);
/// Generous, since only the host can measure text.
Rect boundsOf(const Text& text);

void drawShape(const Brush& brush, const Shape& shape, const Matrix& toScreen);
void drawText(const Brush& brush, const Text& text, const Matrix& toScreen);

}  // namespace orrery
