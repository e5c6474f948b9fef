#pragma once

#include <array>

#include "core/raster/bitmap.h"

namespace orrery::effects {

/// What to do to a picture, in the order of the members. Lengths are in its pixels.
struct Filters {
  /// A standard deviation, as is `bloomRadius`.
  float blur = 0;
  float bloom = 0;
  float bloomThreshold = 0;
  float bloomRadius = 0;
  uint32_t grades = 0;
  /// For each of red, green and blue: its shares of the old red, green, blue and alpha.
  std::array<float, 12> grading{};
  float vignette = 0;
  float vignetteRadius = 0;
  uint32_t vignetteColor = 0;
  /// The side of a block, or 0 for none.
  float pixelate = 0;
};

/// The pixels are not premultiplied, before or after. `enlargement` multiplies every length.
void applyFilters(Bitmap& picture, const Filters& filters, float enlargement);

}  // namespace orrery::effects
