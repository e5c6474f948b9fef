#pragma once

#include <array>

#include "core/base/quad.h"
#include "core/raster/bitmap.h"
#include "core/raster/samplers.h"

namespace orrery {

/// Gives what `BilinearSampler` would for an upright quad, a row at a time. Every row has the same columns,
/// so a row of the image is filtered across only once, however many rows of the target it adds to.
class BilinearRows {
 public:
  static constexpr int maxWidth = 256;

  /// For `width` of the target's columns from `left` on.
  BilinearRows(const Bitmap& image, const Quad& quad, bool additive, int left, int width)
      : image_(image),
        quad_(quad),
        weightBits_(additive ? 0xff : 0xf0),
        vectors_((width + simd::lanes - 1) / simd::lanes) {
    using namespace simd;
    for (int i = 0; i < vectors_; i++) {
      const U32 fixed = sourceOf(F32{0, 1, 2, 3} + static_cast<float>(left + i * lanes), quad.x, quad.a,
                                 quad.sourceX, quad.sourceWidth, image.width());
      const U32 index = fixed >> 8;
      columns_[i] = {index, pixels::perChannel(fixed & weightBits_),
                     !any(index - index[0] - U32{0, 1, 2, 3})};
    }
  }

  /// Writes the target's row `y`, rounded up to four pixels.
  void sample(int y, uint32_t* to) {
    using namespace simd;
    const uint32_t fixed = sourceOf(splat(static_cast<float>(y)), quad_.y, quad_.d, quad_.sourceY,
                                    quad_.sourceHeight, image_.height())[0];
    const Row& upper = filtered(static_cast<int>(fixed >> 8));
    const Row& lower = filtered(static_cast<int>(fixed >> 8) + 1);
    const U16 weight = pixels::perChannel(U32{} + (fixed & weightBits_));
#pragma GCC unroll 1
    for (int i = 0; i < vectors_; i++, to += lanes) {
      store(to, as<U32>(pixels::mix(upper[i].redBlue, lower[i].redBlue, weight) |
                        (pixels::mix(upper[i].greenAlpha, lower[i].greenAlpha, weight) << 8)));
    }
  }

 private:
  using Row = std::array<BilinearSampler::Channels, maxWidth / simd::lanes>;
  /// Four of them.
  struct Columns {
    simd::U32 index;
    simd::U16 weight;
    bool areAdjacent;
  };

  /// Along one axis: where in the image the centres of some target pixels fall, in 256ths of a pixel.
  static simd::U32 sourceOf(simd::F32 target, float start, float length, int sourceStart, int sourceLength,
                            int imageLength) {
    const simd::F32 at = (target + (0.5F - start)) * (static_cast<float>(sourceLength) / length) +
                         (static_cast<float>(sourceStart) - 0.5F);
    return BilinearSampler::toFixed(
        simd::clamp(at, simd::F32{}, simd::splat(static_cast<float>(imageLength - 1))));
  }

  const Row& filtered(int number) {
    Row& row = rows_[number & 1];
    if (held_[number & 1] == number) return row;
    held_[number & 1] = number;
    const uint32_t* const from = image_.at(0, number);
#pragma GCC unroll 1
    for (int i = 0; i < vectors_; i++) {
      const auto& [index, weight, areAdjacent] = columns_[i];
      row[i] = areAdjacent ? BilinearSampler::between(simd::load(from + index[0]),
                                                      simd::load(from + index[0] + 1), weight)
                           : BilinearSampler::across(from, index, weight);
    }
    return row;
  }

  const Bitmap& image_;
  const Quad& quad_;
  uint32_t weightBits_;
  int vectors_;
  std::array<Columns, maxWidth / simd::lanes> columns_;
  /// The last even row and the last odd one, and their numbers.
  std::array<Row, 2> rows_;
  std::array<int, 2> held_{-1, -1};
};

}  // namespace orrery
