#pragma once

#include <array>
#include <cmath>

#include "core/base/quad.h"
#include "core/base/simd.h"

namespace orrery {

/// Computes the exact area of each pixel that a quad covers, one row at a time. Each SIMD lane holds one
/// edge.
class Outline {
 public:
  explicit Outline(const Quad& quad) {
    using simd::F32;
    startX_ = F32{0, quad.a, quad.a + quad.c, quad.c} + quad.x;
    startY_ = F32{0, quad.b, quad.b + quad.d, quad.d} + quad.y;
    // Chromium moves the corners of a turned image to quarters of a pixel in y. Left exact, the edges would
    // differ from its own by up to 32/255.
    if (quad.b != 0 || quad.c != 0) {
      for (int i = 0; i < simd::lanes; i++) startY_[i] = std::floor(startY_[i] * 4 + 0.5F) / 4;
    }
    const F32 endX = __builtin_shufflevector(startX_, startX_, 1, 2, 3, 0);
    endY_ = __builtin_shufflevector(startY_, startY_, 1, 2, 3, 0);
    const F32 rise = endY_ - startY_;
    slope_ = (endX - startX_) / (rise == 0 ? simd::splat(1) : rise);
    winding_ = quad.a * quad.d - quad.b * quad.c > 0 ? -255 : 255;
  }

  /// Moves to a row. False if the quad does not touch it; otherwise it lies between `left()` and `right()`.
  bool enterRow(int row) {
    using namespace simd;
    const F32 top = splat(static_cast<float>(row));
    const F32 fromY = clamp(startY_, top, top + 1);
    const F32 toY = clamp(endY_, top, top + 1);
    const F32 fromX = startX_ + (fromY - startY_) * slope_;
    const F32 toX = startX_ + (toY - startY_) * slope_;
    const F32 low = min(fromX, toX);
    const F32 high = max(fromX, toX);
    const F32 run = max(high - low, splat(1.0F / 256));
    const F32 weight = (toY - fromY) * winding_ / run;
    count_ = 0;
    for (int i = 0; i < lanes; i++) {
      crossings_[count_] = {low[i], run[i], weight[i]};
      count_ += weight[i] != 0 ? 1 : 0;
    }
    left_ = least(weight == 0 ? splat(INFINITY) : low);
    right_ = -least(weight == 0 ? splat(INFINITY) : -high);
    return count_ > 0;
  }

  float left() const { return left_; }
  float right() const { return right_; }

  /// From 0 to 255, for the four pixels of the row whose left sides are at `x`. It is the signed sum, over
  /// the edges, of the area that lies to the right of each.
  simd::U32 coverage(simd::F32 x) const {
    using namespace simd;
    const F32 one = splat(1);
    F32 sum{};
    for (int i = 0; i < count_; i++) {
      const Crossing& edge = crossings_[i];
      const F32 past = x - edge.left;
      const F32 most = clamp(past + 1, F32{}, one);
      const F32 fewest = clamp(past + (1 - edge.run), F32{}, one);
      sum += ((most - fewest) * (most + fewest) * 0.5F + clamp(past, F32{}, splat(edge.run))) * edge.weight;
    }
    return rounded(clamp(sum, F32{}, splat(255)));
  }

 private:
  /// The part of an edge that lies in the row.
  struct Crossing {
    float left, run, weight;
  };

  static float least(simd::F32 values) {
    const simd::F32 pairs = simd::min(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
    return simd::min(pairs, __builtin_shufflevector(pairs, pairs, 1, 0, 3, 2))[0];
  }

  simd::F32 startX_, startY_, endY_, slope_;
  float winding_;
  std::array<Crossing, simd::lanes> crossings_{};
  int count_ = 0;
  float left_ = 0;
  float right_ = 0;
};

}  // namespace orrery
