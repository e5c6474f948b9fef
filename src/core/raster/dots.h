#pragma once

#include <span>

#include "core/base/dot.h"
#include "core/raster/compositor.h"

namespace orrery {

/// Draws the dots in order into `picture`, which covers `area`, as `fillRect` would. The pixels have the
/// format of `Compositor`'s. A dot that is not wholly inside the area is skipped.
void compositeDots(Bitmap& picture, std::span<const Dot> dots, PixelBox area, CompositeStyle style);

}  // namespace orrery
