#pragma once

#include "core/base/quad.h"
#include "core/raster/bitmap.h"

namespace orrery {

struct TransformedStyle {
  bool smooth = false;
  bool additive = false;
  /// Whether edge pixels are covered in part. If not, all of the box is filled.
  bool antialias = false;
  /// Draws beneath what the target holds, and so skips what that hides. The quad must be at full opacity.
  bool under = false;
};

/// Draws a quad under any transform, within `box`, which lies inside the target.
void drawTransformed(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad,
                     TransformedStyle style);

}  // namespace orrery
