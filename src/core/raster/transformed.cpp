#include "core/raster/transformed.h"

#include <algorithm>

#include "core/raster/blends.h"
#include "core/raster/outline.h"
#include "core/raster/pixels.h"
#include "core/raster/samplers.h"

namespace orrery {
namespace {

bool isHidden(const uint32_t* row, int width) {
  simd::U32 all = simd::load(row + width - simd::lanes);
  for (int x = 0; x < width - simd::lanes; x += simd::lanes) all &= simd::load(row + x);
  return pixels::allOpaque(all);
}

template <class Sampler>
void drawWith(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad, TransformedStyle style) {
  using namespace simd;
  const float determinant = quad.a * quad.d - quad.b * quad.c;
  if (determinant == 0) return;
  const float scaleU = static_cast<float>(quad.sourceWidth) / determinant;
  const float scaleV = static_cast<float>(quad.sourceHeight) / determinant;
  const F32 uPerX = splat(quad.d * scaleU);
  const F32 vPerX = splat(-quad.b * scaleV);
  const float uPerY = -quad.c * scaleU;
  const float vPerY = quad.a * scaleV;
  const F32 toCentre = splat(0.5F - quad.x);

  const Sampler sample(image, quad, style.additive);
  const pixels::Tint tint(quad.color);
  const bool tinted = pixels::isTinted(quad.color);
  const uint32_t opacity = quad.color >> 24;
  const blends::Add add(opacity);
  const blends::Faded faded(opacity);
  Outline outline(quad);

  for (int row = box.top; row < box.bottom; row++) {
    int left = box.left;
    int right = box.right;
    if (style.under && isHidden(target.at(left, row), right - left)) continue;
    if (style.antialias) {
      if (!outline.enterRow(row)) continue;
      const F32 ends = clamp(F32{outline.left(), outline.right() + 1, 0, 0},
                             splat(static_cast<float>(box.left)), splat(static_cast<float>(box.right)));
      left = static_cast<int>(ends[0]);
      right = static_cast<int>(ends[1]);
    }
    const float y = static_cast<float>(row) + 0.5F - quad.y;
    const F32 rowU = splat(y * uPerY);
    const F32 rowV = splat(y * vPerY);
    uint32_t* to = target.at(left, row);
    F32 x = F32{0, 1, 2, 3} + static_cast<float>(left);
    for (int remaining = right - left; remaining > 0; remaining -= lanes, to += lanes, x += lanes) {
      if (style.under && pixels::allOpaque(load(to) | ~firstLanes(remaining))) continue;
      const F32 fromCorner = x + toCentre;
      U32 source = sample(rowU + fromCorner * uPerX, rowV + fromCorner * vPerX) & firstLanes(remaining);
      if (tinted) source = tint(source);
      if (style.antialias) source = pixels::multiply(source, outline.coverage(x));
      if (style.under) {
        store(to, blends::Under{}(source, load(to)));
      } else if (style.additive) {
        store(to, add(source, load(to)));
      } else if (style.antialias) {
        store(to, blends::OverTurned{}(pixels::scale(source, add.factor, 255), load(to)));
      } else {
        store(to, faded(source, load(to)));
      }
    }
  }
}

}  // namespace

void drawTransformed(Bitmap& target, PixelBox box, const Bitmap& image, const Quad& quad,
                     TransformedStyle style) {
  if (style.smooth) {
    drawWith<BilinearSampler>(target, box, image, quad, style);
  } else {
    drawWith<NearestSampler>(target, box, image, quad, style);
  }
}

}  // namespace orrery
