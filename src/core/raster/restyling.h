#pragma once

#include <span>

#include "core/base/look.h"
#include "core/raster/bitmap.h"

namespace orrery {

/// Makes the copy that an `ImageLook` describes. `pixels` is its rectangle, and neither that nor the copy is
/// premultiplied. `copy` must have room for the rectangle and its margin.
void restyle(Bitmap& copy, Bitmap& pixels, const ImageLook& look, std::span<const uint32_t> swaps);

}  // namespace orrery
