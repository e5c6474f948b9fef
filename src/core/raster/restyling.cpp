#include "core/raster/restyling.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/raster/pixels.h"

namespace orrery {
namespace {

constexpr uint32_t alphaBits = 0xff000000;

/// A canvas keeps colours premultiplied, so those of a translucent pixel come back a little off.
bool isColor(uint32_t pixel, uint32_t color) {
  const int alpha = static_cast<int>(pixel >> 24);
  for (int shift = 0; shift < 24; shift += 8) {
    const int gap = static_cast<int>(pixel >> shift & 255) - static_cast<int>(color >> shift & 255);
    if (std::abs(gap) * alpha >= 255) return false;
  }
  return true;
}

void swapColors(std::span<uint32_t> all, std::span<const uint32_t> swaps) {
  uint32_t last = 0;
  uint32_t swapped = 0;
  for (uint32_t& pixel : all) {
    if (pixel != last) {
      swapped = last = pixel;
      size_t at = 0;
      while (at < swaps.size() && !isColor(pixel, swaps[at])) at += 2;
      if (at < swaps.size())
        swapped = (swaps[at + 1] & ~alphaBits) | ((pixel >> 24) * (swaps[at + 1] >> 24) + 127) / 255 << 24;
    }
    pixel = swapped;
  }
}

void tintAndFill(Bitmap& image, const ImageLook& look) {
  using namespace pixels;
  const Tint tint(look.tint);
  const U16 share = perChannel(U32{} + ((look.fill >> 24) + (look.fill >> 31)));
  const U32 fill = U32{} + look.fill;
  for (uint32_t* at = image.at(0, 0); at < image.at(0, image.height()); at += simd::lanes) {
    const U32 own = tint(simd::load(at));
    const U16 mixed = mix(redBlue(own), redBlue(fill), share) | mix(greenAlpha(own), greenAlpha(fill), share)
                                                                    << 8;
    simd::store(at, (as<U32>(mixed) & ~alphaBits) | (own & alphaBits));
  }
}

/// How much of a pixel at this distance from an opaque one the outline covers, from 0 to 256.
uint32_t coverageAt(double distance, const ImageLook& look) {
  const double width = look.sixteenths / 16.0;
  if (look.smooth == 0) return distance <= width + 0.25 ? 256 : 0;
  return static_cast<uint32_t>(std::clamp(width + 1 - distance, 0.0, 1.0) * 256);
}

/// Gives each pixel of `reach` the greatest alpha that lies within the outline's width of it.
void dilate(Bitmap& reach, const Bitmap& image, const ImageLook& look) {
  using namespace simd;
  const int margin = look.margin();
  for (int down = -margin; down <= margin; down++) {
    for (int across = -margin; across <= margin; across++) {
      const uint32_t coverage = coverageAt(std::sqrt(across * across + down * down), look);
      for (int y = 0; coverage > 0 && y < image.height(); y++) {
        const uint32_t* from = image.at(0, y);
        uint32_t* to = reach.at(margin + across, margin + down + y);
        for (int x = 0; x < image.width(); x += lanes) {
          const U32 alpha = ((load(from + x) >> 24) * coverage >> 8) & firstLanes(image.width() - x);
          const U32 known = load(to + x);
          store(to + x, alpha > known ? alpha : known);
        }
      }
    }
  }
}

}  // namespace

void restyle(Bitmap& copy, Bitmap& pixels, const ImageLook& look, std::span<const uint32_t> swaps) {
  using simd::U32;
  if (!swaps.empty()) swapColors({pixels.at(0, 0), pixels.size()}, swaps);
  tintAndFill(pixels, look);
  const int margin = look.margin();
  if (margin == 0) {
    std::copy_n(pixels.at(0, 0), pixels.size(), copy.at(0, 0));
    return;
  }

  std::fill_n(copy.at(0, 0), copy.size(), 0);
  dilate(copy, pixels, look);
  Bitmap framed;
  framed.resize(copy.width(), copy.height());
  for (int y = 0; y < pixels.height(); y++)
    std::copy_n(pixels.at(0, y), pixels.width(), framed.at(margin, margin + y));
  pixels::premultiply(framed.at(0, 0), framed.size());
  const U32 ink = pixels::multiply(U32{} + (look.outline | alphaBits), U32{} + (look.outline >> 24));
  // The outline only makes up what the sprite lacks, so it does not show through a translucent one.
  for (size_t i = 0; i < copy.size(); i += simd::lanes) {
    const U32 own = simd::load(framed.at(0, 0) + i);
    const U32 lacked = (simd::load(copy.at(0, 0) + i) - (own >> 24)) & 0xffU;
    simd::store(copy.at(0, 0) + i, simd::addSaturated(own, pixels::multiply(ink, lacked)));
  }
  pixels::unpremultiply(copy.at(0, 0), copy.size());
}

}  // namespace orrery
