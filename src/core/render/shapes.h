#pragma once

#include "core/render/drawing.h"
#include "core/scene/shape.h"

/// Shapes, which the canvas draws itself. Bounds are in the entity's space, and `toScreen` maps that space to
/// the screen.
namespace orrery {

/// Without the outline.
Rect boxOf(const Shape& shape);
Rect boundsOf(const Shape& shape);
void drawShape(const Brush& brush, const Shape& shape, const Matrix& toScreen);

extern const Drawing shapeDrawing;

}  // namespace orrery
