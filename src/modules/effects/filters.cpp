#include "modules/effects/filters.h"

#include <algorithm>

#include "core/raster/pixels.h"
#include "modules/effects/filters_blur.h"

namespace orrery::effects {
namespace {

using namespace simd;

F32 channelAt(U32 four, int shift) { return toFloat(as<I32>(four >> shift & 0xffU)); }

/// Keeps of each pixel the share by which its brightest channel passes the threshold.
void keepBright(Bitmap& bright, const Bitmap& picture, float threshold) {
  bright.resize(picture.width(), picture.height());
  const float gain = 256 / std::max(255 * (1 - threshold), 1.0F);
  for (size_t i = 0; i < picture.size(); i += lanes) {
    const U32 four = load(picture.at(0, 0) + i);
    const F32 peak = max(max(channelAt(four, 0), channelAt(four, 8)), channelAt(four, 16));
    const U32 share = rounded(clamp((peak - 255 * threshold) * gain, F32{}, splat(256)));
    store(bright.at(0, 0) + i, pixels::scale(four, pixels::perChannel(share)));
  }
}

void addGlow(Bitmap& picture, const Bitmap& glow, float strength) {
  const auto gain = static_cast<uint16_t>(std::lround(strength * 64));
  const auto scaled = [gain](U16 channels) {
    const U16 product = channels * gain >> 6;
    return product > 255 ? U16{} + 255 : product;
  };
  for (size_t i = 0; i < picture.size(); i += lanes) {
    const U32 four = load(glow.at(0, 0) + i);
    const U16 added = scaled(pixels::redBlue(four)) | scaled(pixels::greenAlpha(four)) << 8;
    store(picture.at(0, 0) + i, addSaturated(load(picture.at(0, 0) + i), as<U32>(added)));
  }
}

void grade(Bitmap& picture, const std::array<float, 12> shares) {
  for (size_t i = 0; i < picture.size(); i += lanes) {
    const U32 four = load(picture.at(0, 0) + i);
    const F32 red = channelAt(four, 0);
    const F32 green = channelAt(four, 8);
    const F32 blue = channelAt(four, 16);
    const F32 alpha = channelAt(four, 24);
    const auto graded = [&](size_t row) {
      const F32 sum =
          red * shares[row] + green * shares[row + 1] + blue * shares[row + 2] + alpha * shares[row + 3];
      return rounded(clamp(sum, F32{}, alpha));
    };
    store(picture.at(0, 0) + i, graded(0) | graded(4) << 8 | graded(8) << 16 | (four & 0xff000000U));
  }
}

void drawVignette(Bitmap& picture, const Filters& filters) {
  using namespace pixels;
  const U32 ink = U32{} + (filters.vignetteColor | 0xff000000U);
  const float most = filters.vignette * static_cast<float>(filters.vignetteColor >> 24) / 255 * 256;
  const float steepness = 1 / std::max(1 - filters.vignetteRadius, 1e-3F);
  const float stepX = 2 / static_cast<float>(picture.width());
  const float stepY = 2 / static_cast<float>(picture.height());
  for (int y = 0; y < picture.height(); y++) {
    const float down = (static_cast<float>(y) + 0.5F) * stepY - 1;
    uint32_t* const row = picture.at(0, y);
    for (int x = 0; x < picture.width(); x += lanes) {
      const F32 across = (F32{0.5F, 1.5F, 2.5F, 3.5F} + static_cast<float>(x)) * stepX - 1;
      const F32 distance = sqrt((across * across + down * down) * 0.5F);
      const F32 t = clamp((distance - filters.vignetteRadius) * steepness, F32{}, splat(1));
      const U16 share = perChannel(rounded(t * t * (3 - 2 * t) * most) & firstLanes(picture.width() - x));
      const U32 four = load(row + x);
      store(row + x, as<U32>(mix(redBlue(four), redBlue(ink), share) |
                             mix(greenAlpha(four), greenAlpha(ink), share) << 8));
    }
  }
}

void pixelate(Bitmap& picture, Bitmap& blocks, int side) {
  shrink(blocks, picture, side);
  for (int y = 0; y < picture.height(); y++) {
    uint32_t* const row = picture.at(0, y);
    if (y % side != 0) {
      std::copy_n(picture.at(0, y - 1), picture.width(), row);
      continue;
    }
    for (int x = 0; x < picture.width(); x += side)
      std::fill_n(row + x, std::min(side, picture.width() - x), *blocks.at(x / side, y / side));
  }
}

}  // namespace

void applyFilters(Bitmap& picture, const Filters& filters, float enlargement) {
  static Bitmap spare;
  pixels::premultiply(picture.at(0, 0), picture.size());
  if (filters.blur > 0) blur(picture, filters.blur * enlargement);
  if (filters.bloom > 0) {
    keepBright(spare, picture, filters.bloomThreshold);
    blur(spare, filters.bloomRadius * enlargement);
    addGlow(picture, spare, filters.bloom);
  }
  if (filters.grades != 0) grade(picture, filters.grading);
  if (filters.vignette > 0) drawVignette(picture, filters);
  if (const auto side = static_cast<int>(std::lround(filters.pixelate * enlargement)); side > 1)
    pixelate(picture, spare, side);
  pixels::unpremultiply(picture.at(0, 0), picture.size());
}

}  // namespace orrery::effects
