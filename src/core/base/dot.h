#pragma once

#include <cstdint>

namespace orrery {

/// An upright rectangle of one colour on whole device pixels: what the renderer writes for a plain particle,
/// and the compositor reads. It is never empty.
struct Dot {
  uint16_t left = 0, top = 0, width = 0, height = 0;
  /// The bytes red, green, blue and alpha. Not premultiplied.
  uint32_t color = 0;
};

}  // namespace orrery
