#include "core/raster/upright.h"

#include <algorithm>
#include <array>

#include "core/raster/bilinear_rows.h"
#include "core/raster/blends.h"

namespace orrery::upright {
namespace {

using namespace simd;

/// Pixels that must be flipped, widened or tinted go through a buffer that fits in the L1 cache. One loop for
/// each blend mode then serves them all.
constexpr int stagedPixels = 2048;
using Staging = std::array<uint32_t, stagedPixels + lanes>;

/// A rectangle of pixels to put on another. A stride may be negative, or 0 to repeat a row.
struct Rows {
  uint32_t* to;
  ptrdiff_t targetStride;
  const uint32_t* from;
  ptrdiff_t sourceStride;
  int width, height;
};

template <class Blend>
[[gnu::always_inline]] inline void blendRows(Rows rows, Blend blend) {
  auto [to, targetStride, from, sourceStride, width, height] = rows;
  const int last = (width - 1) & ~(lanes - 1);
  const U32 lastLanes = firstLanes(width - last);
  for (; height > 0; height--, to += targetStride, from += sourceStride) {
#pragma GCC unroll 1
    for (int x = 0; x < last; x += lanes) store(to + x, blend(load(from + x), load(to + x)));
    store(to + last, blend(load(from + last) & lastLanes, load(to + last)));
  }
}

/// As `blendRows`, unrolled for the blends that crowds of sprites use.
template <class Blend>
[[gnu::always_inline]] inline void blendRowsQuickly(Rows rows, Blend blend) {
  uint32_t* to = rows.to;
  const uint32_t* from = rows.from;
  const auto putFour = [&](int x, U32 pixels) { store(to + x, blend(pixels, load(to + x))); };
  const auto putSixteen = [&](int x) {
    for (int i = 0; i < 16; i += lanes) putFour(x + i, load(from + x + i));
  };
  if (rows.width == 16) {
#pragma GCC unroll 1
    for (; rows.height > 0; rows.height--, to += rows.targetStride, from += rows.sourceStride) putSixteen(0);
    return;
  }
  const int last = (rows.width - 1) & ~(lanes - 1);
  const U32 lastLanes = firstLanes(rows.width - last);
  for (; rows.height > 0; rows.height--, to += rows.targetStride, from += rows.sourceStride) {
    int x = 0;
    for (; x + 16 <= last; x += 16) putSixteen(x);
#pragma GCC unroll 1
    for (; x < last; x += lanes) putFour(x, load(from + x));
    putFour(last, load(from + last) & lastLanes);
  }
}

[[gnu::noinline]] void put(const Rows& rows, Blending blending, uint32_t opacity) {
  switch (blending) {
    case Blending::stencil:
      return stamp(rows.to, rows.targetStride, rows.from, rows.sourceStride, rows.width, rows.height);
    case Blending::over:
      return stampSoft(rows.to, rows.targetStride, rows.from, rows.sourceStride, rows.width, rows.height);
    case Blending::faded: return blendRows(rows, blends::Faded(opacity));
    case Blending::fadedCopy: return blendRows(rows, blends::FadedCopy(opacity));
    case Blending::add: return blendRows(rows, blends::Add(opacity));
    case Blending::under: return blendRows(rows, blends::Under{});
  }
}

/// Which of `count` source pixels lies under the centre of a target pixel, along one axis. A centre that
/// falls on the line between two takes the lower, as a canvas does.
class NearestAxis {
 public:
  NearestAxis(float start, float length, int count)
      : start_(start), step_(count / static_cast<double>(length)), last_(count - 1) {}

  int operator()(int pixel) const {
    return static_cast<int>(std::clamp((pixel + 0.5 - start_) * step_ - 1e-7, 0.0, last_));
  }

 private:
  double start_;
  double step_;
  double last_;
};

}  // namespace

[[gnu::noinline]] void stamp(uint32_t* to, ptrdiff_t targetStride, const uint32_t* from,
                             ptrdiff_t sourceStride, int width, int height) {
  blendRowsQuickly({to, targetStride, from, sourceStride, width, height}, blends::Stencil{});
}

[[gnu::noinline]] void stampSoft(uint32_t* to, ptrdiff_t targetStride, const uint32_t* from,
                                 ptrdiff_t sourceStride, int width, int height) {
  blendRowsQuickly({to, targetStride, from, sourceStride, width, height}, blends::Over{});
}

void copy(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad, Blending blending) {
  const bool flipX = quad.a < 0;
  const bool flipY = quad.d < 0;
  const bool tinted = pixels::isTinted(quad.color);
  const int across = box.left - static_cast<int>(quad.x);
  const int down = box.top - static_cast<int>(quad.y);
  const uint32_t* const source =
      image.at(quad.sourceX + (flipX ? ~across : across), quad.sourceY + (flipY ? ~down : down));
  const ptrdiff_t sourceStride = flipY ? -image.width() : image.width();
  const uint32_t opacity = quad.color >> 24;
  if (!flipX && !tinted) {
    return put(
        {target.at(box.left, box.top), target.width(), source, sourceStride, box.width(), box.height()},
        blending, opacity);
  }

  const pixels::Tint tint(quad.color);
  Staging staged;
  for (int left = 0; left < box.width(); left += stagedPixels) {
    const int width = std::min(stagedPixels, box.width() - left);
    const int stride = (width + lanes - 1) & ~(lanes - 1);
    for (int top = 0, height = 0; top < box.height(); top += height) {
      height = std::min(stagedPixels / stride, box.height() - top);
      const uint32_t* from = source + top * sourceStride + (flipX ? -left - (lanes - 1) : left);
      uint32_t* to = staged.data();
      for (int row = 0; row < height; row++, from += sourceStride, to += stride) {
#pragma GCC unroll 1
        for (int x = 0; x < width; x += lanes) {
          const U32 four = flipX ? reversed(load(from - x)) : load(from + x);
          store(to + x, tinted ? tint(four) : four);
        }
      }
      put({target.at(box.left + left, box.top + top), target.width(), staged.data(), stride, width, height},
          blending, opacity);
    }
  }
}

/// Each source row is widened once, however many target rows show it.
void stretch(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad, Blending blending) {
  const NearestAxis columnOf(quad.x, quad.a, quad.sourceWidth);
  const NearestAxis rowOf(quad.y, quad.d, quad.sourceHeight);
  const pixels::Tint tint(quad.color);
  const bool tinted = pixels::isTinted(quad.color);
  std::array<int, stagedPixels> columns;
  Staging staged;

  for (int left = box.left; left < box.right; left += stagedPixels) {
    const int width = std::min(stagedPixels, box.right - left);
#pragma GCC unroll 1
    for (int x = 0; x < width || x % lanes != 0; x++) columns[x] = columnOf(left + x);
    for (int top = box.top, next = rowOf(top); top < box.bottom;) {
      const int row = next;
      int bottom = top;
      while (next == row && bottom < box.bottom) next = rowOf(++bottom);
      const uint32_t* from = image.at(quad.sourceX, quad.sourceY + row);
#pragma GCC unroll 1
      for (int x = 0; x < width; x += lanes) {
        const U32 four{from[columns[x]], from[columns[x + 1]], from[columns[x + 2]], from[columns[x + 3]]};
        store(staged.data() + x, tinted ? tint(four) : four);
      }
      put({target.at(left, top), target.width(), staged.data(), 0, width, bottom - top}, blending,
          quad.color >> 24);
      top = bottom;
    }
  }
}

void filter(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad, Blending blending) {
  const pixels::Tint tint(quad.color);
  Staging staged;
  for (int left = box.left; left < box.right; left += BilinearRows::maxWidth) {
    const int width = std::min(BilinearRows::maxWidth, box.right - left);
    const int stride = (width + lanes - 1) & ~(lanes - 1);
    BilinearRows rows(image, quad, blending == Blending::add, left, width);
    for (int top = box.top, height = 0; top < box.bottom; top += height) {
      height = std::min(stagedPixels / stride, box.bottom - top);
      uint32_t* end = staged.data();
      for (int row = 0; row < height; row++, end += stride) rows.sample(top + row, end);
      if (pixels::isTinted(quad.color)) {
#pragma GCC unroll 1
        for (uint32_t* at = staged.data(); at < end; at += lanes) store(at, tint(load(at)));
      }
      put({target.at(left, top), target.width(), staged.data(), stride, width, height}, blending,
          quad.color >> 24);
    }
  }
}

}  // namespace orrery::upright
