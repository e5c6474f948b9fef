#pragma once

#include "core/raster/bitmap.h"

/// Both take premultiplied pixels.
namespace orrery::effects {

/// Gives `small` a pixel for each square of `factor` pixels: their average.
void shrink(Bitmap& small, const Bitmap& picture, int factor);

/// Close to a Gaussian blur of that standard deviation. Past its edges, the picture goes on as it ends.
void blur(Bitmap& picture, float deviation);

}  // namespace orrery::effects
