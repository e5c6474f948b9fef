#include "core/raster/pixels.h"

namespace orrery::pixels {
namespace {

/// Not zero in the lanes whose alpha is neither 0 nor 255.
U32 translucent(U32 pixels) { return (pixels + 0x01000000U) & 0xfe000000U; }

simd::F32 channel(U32 pixels, int shift) { return simd::toFloat(as<simd::I32>((pixels >> shift) & 0xffU)); }

}  // namespace

Census censusOf(const uint32_t* pixels, size_t count) {
  Census census;
  for (size_t i = 0; i < count; i++) {
    const uint32_t alpha = pixels[i] >> 24;
    census.opaque += alpha == 255 ? 1 : 0;
    census.translucent += alpha - 1 < 254 ? 1 : 0;
  }
  return census;
}

void premultiply(uint32_t* pixels, size_t count) {
  for (size_t i = 0; i < count; i += simd::lanes) {
    const U32 straight = simd::load(pixels + i);
    simd::store(pixels + i, multiply(straight | 0xff000000U, straight >> 24));
  }
}

void unpremultiply(uint32_t* pixels, size_t count) {
  const simd::F32 full = simd::splat(255);
  for (size_t i = 0; i < count; i += simd::lanes) {
    const U32 value = simd::load(pixels + i);
    if (!simd::any(translucent(value))) continue;
    const simd::F32 scale = full / simd::max(channel(value, 24), simd::splat(1));
    const auto restored = [&](int shift) {
      return simd::rounded(simd::min(channel(value, shift) * scale, full)) << shift;
    };
    simd::store(pixels + i, restored(0) | restored(8) | restored(16) | (value & 0xff000000U));
  }
}

}  // namespace orrery::pixels
