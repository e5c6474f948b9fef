#pragma once

#include <cstring>

#include "core/base/quad.h"
#include "core/raster/bitmap.h"
#include "core/raster/pixels.h"

/// A sampler reads four pixels of an image at positions measured from the corner of a quad's source
/// rectangle. Any position is safe.
namespace orrery {

/// Stays inside the source rectangle.
class NearestSampler {
 public:
  NearestSampler(const Bitmap& image, const Quad& quad, bool /*additive*/)
      : corner_(image.at(quad.sourceX, quad.sourceY)),
        stride_(static_cast<uint32_t>(image.width())),
        lastX_(simd::splat(static_cast<float>(quad.sourceWidth - 1))),
        lastY_(simd::splat(static_cast<float>(quad.sourceHeight - 1))) {}

  simd::U32 operator()(simd::F32 x, simd::F32 y) const {
    using namespace simd;
    // A little over a half, so that a position on the line between two pixels takes the lower.
    constexpr float toCentre = 0.5F + 1.0F / 8192;
    const U32 index =
        rounded(clamp(y - toCentre, F32{}, lastY_)) * stride_ + rounded(clamp(x - toCentre, F32{}, lastX_));
    return U32{corner_[index[0]], corner_[index[1]], corner_[index[2]], corner_[index[3]]};
  }

 private:
  const uint32_t* corner_;
  uint32_t stride_;
  simd::F32 lastX_, lastY_;
};

/// Like a canvas, reads the neighbours of the source rectangle at its edges, and stops only at the image's.
class BilinearSampler {
 public:
  BilinearSampler(const Bitmap& image, const Quad& quad, bool additive)
      : pixels_(image.at(0, 0)),
        stride_(static_cast<uint32_t>(image.width())),
        // Chromium filters upright images in sixteenths of a pixel unless it adds them, which shows on sharp
        // edges.
        weightBits_(quad.b == 0 && quad.c == 0 && !additive ? 0xf0 : 0xff),
        offsetX_(simd::splat(static_cast<float>(quad.sourceX) - 0.5F)),
        offsetY_(simd::splat(static_cast<float>(quad.sourceY) - 0.5F)),
        lastX_(simd::splat(static_cast<float>(image.width() - 1))),
        lastY_(simd::splat(static_cast<float>(image.height() - 1))) {}

  simd::U32 operator()(simd::F32 x, simd::F32 y) const {
    using namespace simd;
    using namespace pixels;
    const U32 fixedX = toFixed(clamp(x + offsetX_, F32{}, lastX_));
    const U32 fixedY = toFixed(clamp(y + offsetY_, F32{}, lastY_));
    const U32 index = (fixedY >> 8) * stride_ + (fixedX >> 8);
    const U16 weightX = perChannel(fixedX & weightBits_);
    const U16 weightY = perChannel(fixedY & weightBits_);
    const Channels upper = across(pixels_, index, weightX);
    const Channels lower = across(pixels_ + stride_, index, weightX);
    return as<U32>(mix(upper.redBlue, lower.redBlue, weightY) |
                   (mix(upper.greenAlpha, lower.greenAlpha, weightY) << 8));
  }

  struct Channels {
    simd::U16 redBlue, greenAlpha;
  };

  /// In 256ths, rounded down.
  static simd::U32 toFixed(simd::F32 value) {
    return simd::rounded(simd::max(value * 256 - 0.49F, simd::F32{}));
  }

  static Channels between(simd::U32 left, simd::U32 right, simd::U16 weight) {
    using namespace pixels;
    return {mix(redBlue(left), redBlue(right), weight), mix(greenAlpha(left), greenAlpha(right), weight)};
  }

  /// Mixes four pixels of a row with those to their right.
  static Channels across(const uint32_t* row, simd::U32 index, simd::U16 weight) {
    using namespace simd;
    const auto pair = [row](uint32_t at) {
      uint64_t both = 0;
      std::memcpy(&both, row + at, sizeof both);
      return both;
    };
    const U32 first = as<U32>(U64{pair(index[0]), pair(index[1])});
    const U32 second = as<U32>(U64{pair(index[2]), pair(index[3])});
    const U32 left = __builtin_shufflevector(first, second, 0, 2, 4, 6);
    const U32 right = __builtin_shufflevector(first, second, 1, 3, 5, 7);
    return between(left, right, weight);
  }

 private:
  const uint32_t* pixels_;
  uint32_t stride_;
  uint32_t weightBits_;
  simd::F32 offsetX_, offsetY_, lastX_, lastY_;
};

}  // namespace orrery
