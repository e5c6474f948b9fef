#include "core/raster/dots.h"

#include <algorithm>

#include "core/raster/blends.h"

namespace orrery {
namespace {

using namespace simd;

template <class Blend>
void fillAll(Bitmap& picture, std::span<const Dot> dots, PixelBox area, Blend blend) {
  uint32_t* const pixels = picture.at(0, 0);
  const ptrdiff_t stride = picture.width();
  for (const Dot dot : dots) {
    const int left = dot.left - area.left;
    const int top = dot.top - area.top;
    if ((left | top | (area.right - dot.left - dot.width) | (area.bottom - dot.top - dot.height)) < 0)
      continue;
    const U32 straight = U32{} + dot.color;
    const U32 source = pixels::multiply(straight | 0xff000000U, straight >> 24);
    uint32_t* to = pixels + top * stride + left;
    if (dot.width == 2 && dot.height == 2) {
      // The commonest size fills one vector exactly.
      uint64_t upper = 0;
      uint64_t lower = 0;
      std::memcpy(&upper, to, sizeof upper);
      std::memcpy(&lower, to + stride, sizeof lower);
      const U64 rows = as<U64>(blend(source, as<U32>(U64{upper, lower})));
      upper = rows[0];
      lower = rows[1];
      std::memcpy(to, &upper, sizeof upper);
      std::memcpy(to + stride, &lower, sizeof lower);
      continue;
    }
    const int last = (dot.width - 1) & ~(lanes - 1);
    const U32 tail = source & firstLanes(dot.width - last);
    for (int row = 0; row < dot.height && last >= 0; ++row, to += stride) {
      for (int x = 0; x < last; x += lanes) store(to + x, blend(source, load(to + x)));
      store(to + last, blend(tail, load(to + last)));
    }
  }
}

}  // namespace

void compositeDots(Bitmap& picture, std::span<const Dot> dots, PixelBox area, CompositeStyle style) {
  picture.resize(std::max(area.width(), 0), std::max(area.height(), 0));
  std::fill_n(picture.at(0, 0), picture.size(), style.backdrop);
  if (style.additive) {
    fillAll(picture, dots, area, [](U32 source, U32 target) { return addSaturated(source, target); });
  } else {
    fillAll(picture, dots, area, blends::Over{});
  }
  if (style.backdrop == 0) pixels::unpremultiply(picture.at(0, 0), picture.size());
}

}  // namespace orrery
