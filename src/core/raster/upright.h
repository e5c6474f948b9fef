#pragma once

#include <cstddef>

#include "core/base/quad.h"
#include "core/raster/bitmap.h"

/// Drawing for quads that are not turned.
namespace orrery::upright {

/// Names one of `blends`.
enum class Blending : uint8_t { stencil, over, faded, fadedCopy, add, under };

/// The fast path for the commonest case: copies rows of a cut-out image at their own size.
void stamp(uint32_t* to, ptrdiff_t targetStride, const uint32_t* from, ptrdiff_t sourceStride, int width,
           int height);
/// The same for an image with translucent pixels.
void stampSoft(uint32_t* to, ptrdiff_t targetStride, const uint32_t* from, ptrdiff_t sourceStride, int width,
               int height);

/// Copies without scaling. `box` is the part of the target to fill: it lies inside both the target and the
/// quad.
void copy(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad, Blending blending);

/// As `copy`, but at any scale, with nearest-neighbour sampling.
void stretch(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad, Blending blending);

/// As `stretch`, with bilinear sampling.
void filter(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad, Blending blending);

}  // namespace orrery::upright
