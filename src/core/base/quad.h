#pragma once

#include <cstddef>
#include <cstdint>

namespace orrery {

/// A rectangle of an image, placed on the target: what the renderer writes and the compositor reads.
/// The point (u, v) of the source rectangle, both from 0 to 1, lands on (x + a u + c v, y + b u + d v).
struct Quad {
  /// The offsets of `x` and `sourceX`, in words, for SIMD loads.
  static constexpr int cornerWord = 4, sourceWord = 6;

  float a = 0, b = 0, c = 0, d = 0, x = 0, y = 0;
  uint16_t sourceX = 0, sourceY = 0, sourceWidth = 0, sourceHeight = 0;
  uint32_t image = 0;
  /// The tint and the opacity, as the bytes red, green, blue and alpha. Not premultiplied.
  uint32_t color = 0xffffffff;
};
static_assert(offsetof(Quad, x) / 4 == Quad::cornerWord && offsetof(Quad, sourceX) / 4 == Quad::sourceWord);

/// Whole pixels, from (left, top) up to but not including (right, bottom).
struct PixelBox {
  int left = 0, top = 0, right = 0, bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool empty() const { return right <= left || bottom <= top; }
};

}  // namespace orrery
