#pragma once

#include <cstdint>

#include "core/base/geometry.h"
#include "core/scene/blend.h"

namespace orrery {

/// A rectangle of an image's pixels and the colour that multiplies it: the end of a `Quad`.
struct Swatch {
  uint16_t x = 0, y = 0, width = 0, height = 0;
  uint32_t image = 0;
  uint32_t color = 0;

  /// `color` is the bytes red, green, blue and alpha.
  static Swatch of(uint32_t image, const Rect& source, uint32_t color, double opacity);
};

/// All that it takes to draw a sprite which is not turned, without looking at its entity.
struct UprightSprite {
  /// Where the swatch's top left corner goes, and the way from there to the opposite one.
  Vec2 corner{}, extent{};
  Swatch swatch{};
  Blend blend = Blend::normal;
};

}  // namespace orrery
