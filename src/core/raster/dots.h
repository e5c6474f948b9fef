#pragma once

#include <span>

#include "core/base/dot.h"
#include "core/raster/compositor.h"

namespace orrery {

/// Makes `picture` the pixels of `area` with the dots drawn in order, as `fillRect` would draw them and as
/// `Compositor` gives its own. A dot that leaves the area is left out.
void compositeDots(Bitmap& picture, std::span<const Dot> dots, PixelBox area, CompositeStyle style);

}  // namespace orrery
