#pragma once

#include <cstddef>
#include <cstdint>

#include "core/base/simd.h"

/// Arithmetic on four pixels at once. A pixel is the bytes red, green, blue and alpha, premultiplied.
namespace orrery::pixels {

using simd::as;
using simd::U16;
using simd::U32;

inline U16 redBlue(U32 pixels) { return as<U16>(pixels) & 0xff; }
inline U16 greenAlpha(U32 pixels) { return as<U16>(pixels) >> 8; }

/// Copies each pixel's value into both of its 16-bit halves.
inline U16 perChannel(U32 values) { return as<U16>(values | (values << 16)); }

/// Multiplies the channels by factors from 0 to 255 that stand for 0 to 1, rounding to the nearest.
inline U32 multiply(U32 pixels, U16 redBlueFactor, U16 greenAlphaFactor) {
  const U16 low = redBlue(pixels) * redBlueFactor + 128;
  const U16 high = greenAlpha(pixels) * greenAlphaFactor + 128;
  return as<U32>(((low + (low >> 8)) >> 8) | ((high + (high >> 8)) & 0xff00));
}

inline U32 multiply(U32 pixels, U32 factors) {
  const U16 both = perChannel(factors);
  return multiply(pixels, both, both);
}

/// Interpolates from `from` at a weight of 0 to `to` at 256. The channels are already in 16-bit lanes.
inline U16 mix(U16 from, U16 to, U16 weight) { return ((from << 8) + (to - from) * weight + 128) >> 8; }

/// Multiplies by factors from 0 to 256, adding `bias` 256ths before rounding down.
inline U32 scale(U32 pixels, U16 factors, uint16_t bias = 0) {
  return as<U32>(((redBlue(pixels) * factors + bias) >> 8) |
                 ((greenAlpha(pixels) * factors + bias) & 0xff00));
}

/// Multiplies by the red, green and blue of a colour.
class Tint {
 public:
  explicit Tint(uint32_t color)
      : redBlue_(redBlue(U32{} + color)), greenAlpha_(greenAlpha(U32{} + (color | 0xff000000U))) {}
  U32 operator()(U32 source) const { return multiply(source, redBlue_, greenAlpha_); }

 private:
  U16 redBlue_;
  U16 greenAlpha_;
};

inline bool isTinted(uint32_t color) { return (color & 0xffffffU) != 0xffffffU; }

inline bool allOpaque(U32 pixels) { return !simd::any(~pixels >> 24); }

/// The numbers of opaque and of partly transparent pixels in an image.
struct Census {
  size_t opaque = 0;
  size_t translucent = 0;
};
Census censusOf(const uint32_t* pixels, size_t count);

/// Both work in place, on `count` rounded up to a multiple of four.
void premultiply(uint32_t* pixels, size_t count);
void unpremultiply(uint32_t* pixels, size_t count);

}  // namespace orrery::pixels
