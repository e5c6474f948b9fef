#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/simd.h"

namespace orrery {

/// Rows of pixels with no gap between them. Padding before the first row and after the last lets a SIMD
/// vector, or a filter's second row, read past the ends.
class Bitmap {
 public:
  /// Leaves the pixels undefined. Memory only ever grows.
  void resize(int width, int height) {
    width_ = width;
    height_ = height;
    const size_t needed = size() + static_cast<size_t>(width) + 2 * margin;
    if (storage_.size() < needed) storage_.resize(needed);
  }

  int width() const { return width_; }
  int height() const { return height_; }
  size_t size() const { return static_cast<size_t>(width_) * static_cast<size_t>(height_); }

  uint32_t* at(int x, int y) { return storage_.data() + offset(x, y); }
  const uint32_t* at(int x, int y) const { return storage_.data() + offset(x, y); }

 private:
  static constexpr size_t margin = simd::lanes;

  size_t offset(int x, int y) const {
    return margin + static_cast<size_t>(y) * static_cast<size_t>(width_) + static_cast<size_t>(x);
  }

  std::vector<uint32_t> storage_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace orrery
