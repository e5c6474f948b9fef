#pragma once

#include <cstddef>

#include "core/base/quad.h"
#include "core/raster/bitmap.h"

/// Drawing for quads that are not turned and need no filtering.
namespace orrery::upright {

/// Names one of `blends`.
enum class Blending : uint8_t { stencil, over, faded, fadedCopy, add, under };

/// The commonest case, with nothing left to work out: rows of a cut-out image, at their own size.
void stamp(uint32_t* to, ptrdiff_t targetStride, const uint32_t* from, ptrdiff_t sourceStride, int width,
           int height);

/// One source pixel to each target pixel. `box` is the part of the target to fill: it lies inside both the
/// target and the quad.
void copy(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad, Blending blending);

/// The same at any scale, with nearest sampling.
void stretch(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad, Blending blending);

}  // namespace orrery::upright
