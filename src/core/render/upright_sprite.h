#pragma once

#include <cstdint>

#include "core/base/geometry.h"
#include "core/scene/blend.h"

namespace orrery {

/// A rectangle of an image and its tint, laid out as the last members of a `Quad`.
struct Swatch {
  uint16_t x = 0, y = 0, width = 0, height = 0;
  uint32_t image = 0;
  uint32_t color = 0;

  /// `color` is the bytes red, green, blue and alpha.
  static Swatch of(uint32_t image, const Rect& source, uint32_t color, double opacity);
};

/// All that is needed to draw an unrotated sprite without reading its entity.
struct UprightSprite {
  /// Where the swatch's top left corner goes, and the vector from there to the opposite corner.
  Vec2 corner{}, extent{};
  Swatch swatch{};
  Blend blend = Blend::normal;

  [[nodiscard]] bool hasOwnSize() const { return extent.x == swatch.width && extent.y == swatch.height; }
};

}  // namespace orrery
