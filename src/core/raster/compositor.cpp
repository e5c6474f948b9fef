#include "core/raster/compositor.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/raster/blends.h"
#include "core/raster/pixels.h"
#include "core/raster/restyling.h"
#include "core/raster/transformed.h"
#include "core/raster/upright.h"

namespace orrery {
namespace {

using simd::F32;

/// At most 512 kB.
constexpr unsigned bandPixels = 1 << 17;

/// These may write up to three pixels past the end.
void fill(uint32_t* at, const uint32_t* end, uint32_t color) {
  for (; at < end; at += simd::lanes) simd::store(at, simd::U32{} + color);
}

void fillUnder(uint32_t* at, const uint32_t* end, uint32_t color) {
  for (; at < end; at += simd::lanes) simd::store(at, blends::Under{}(simd::U32{} + color, simd::load(at)));
}

bool sourceFits(const Quad& quad, const Bitmap& image) {
  return quad.sourceWidth > 0 && quad.sourceHeight > 0 && quad.sourceX + quad.sourceWidth <= image.width() &&
         quad.sourceY + quad.sourceHeight <= image.height();
}

size_t placeOfImage(uint32_t id) { return (id & ~firstLookImage) * 2 + (id / firstLookImage & 1); }

F32 magnitudes(F32 values) { return simd::max(values, -values); }

/// A quad's left, top, right and bottom, from (a, b, c, d) and (x, y, x, y).
F32 boundsOf(F32 sides, F32 corner) {
  const F32 low = simd::min(sides, F32{});
  const F32 high = simd::max(sides, F32{});
  return __builtin_shufflevector(low, high, 0, 1, 4, 5) + __builtin_shufflevector(low, high, 2, 3, 6, 7) +
         corner;
}

/// A canvas draws hard edges when the sides lie along the axes, unless that could lose a thin image.
bool needsAntialias(const Quad& quad) {
  if (quad.b == 0 && quad.c == 0) return std::abs(quad.a) < 1 || std::abs(quad.d) < 1;
  if (quad.a == 0 && quad.d == 0) return std::abs(quad.b) < 1 || std::abs(quad.c) < 1;
  return true;
}

}  // namespace

uint32_t* Compositor::beginImage(uint32_t id, int width, int height) {
  const size_t place = placeOfImage(id);
  if (std::min(width, height) < 1 || std::max(width, height) > maxImageSide) return nullptr;
  if (place >= images_.size()) images_.resize(place + 1);
  images_[place].bitmap.resize(width, height);
  return images_[place].bitmap.at(0, 0);
}

bool Compositor::finishImage(uint32_t id) {
  const size_t place = placeOfImage(id);
  if (place >= images_.size() || images_[place].bitmap.size() == 0) return false;
  Image& image = images_[place];
  const pixels::Census census = pixels::censusOf(image.bitmap.at(0, 0), image.bitmap.size());
  image.translucent = census.translucent > 0;
  image.solid = census.opaque > 2 * census.translucent;
  pixels::premultiply(image.bitmap.at(0, 0), image.bitmap.size());
  return !image.translucent;
}

void Compositor::removeImage(uint32_t id) {
  const size_t place = placeOfImage(id);
  if (place < images_.size()) images_[place] = {};
}

uint32_t* Compositor::beginLook(uint32_t id, const ImageLook& look, std::span<const uint32_t> swaps) {
  const size_t place = placeOfImage(look.image);
  if (place >= images_.size() || look.x + look.width > images_[place].bitmap.width() ||
      look.y + look.height > images_[place].bitmap.height()) {
    return nullptr;
  }
  uint32_t* const copy = beginImage(id, look.width + 2 * look.margin(), look.height + 2 * look.margin());
  if (copy == nullptr) return nullptr;
  unstyled_.resize(look.width, look.height);
  for (int y = 0; y < look.height; y++)
    std::copy_n(images_[place].bitmap.at(look.x, look.y + y), look.width, unstyled_.at(0, y));
  pixels::unpremultiply(unstyled_.at(0, 0), unstyled_.size());
  restyle(images_[placeOfImage(id)].bitmap, unstyled_, look, swaps);
  return copy;
}

int Compositor::begin(std::span<const Quad> quads, PixelBox area, CompositeStyle style) {
  area_ = area.empty() ? PixelBox{} : area;
  style_ = style;
  const auto width = static_cast<unsigned>(std::max(area_.width(), 1));
  bandShift_ = std::max(static_cast<int>(std::bit_width(bandPixels / width)) - 1, 5);
  // A picture that fits in a band's memory is one band, whatever its shape.
  if (static_cast<unsigned>(area_.height()) <= bandPixels / width) bandShift_++;
  plan(quads);
  sortIntoBands();
  return 1 << bandShift_;
}

const uint32_t* Compositor::band(int number) {
  const int top = number << bandShift_;
  const int width = area_.width();
  const int height = std::min(1 << bandShift_, area_.height() - top);
  band_.resize(width, height);
  uint32_t* const pixels = band_.at(0, 0);
  const bool under = frontToBack_;
  fill(pixels, band_.at(0, height), under ? 0 : style_.backdrop);
  const uint32_t first = number > 0 ? bandEnds_[number - 1] : 0;
  const uint32_t end = bandEnds_[number];
  for (uint32_t i = first; i < end; i++) {
    const Piece& piece = pieces_[banded_[under ? first + end - 1 - i : i]];
    const PixelBox box{piece.box.left, std::max(piece.box.top - top, 0), piece.box.right,
                       std::min(piece.box.bottom - top, height)};
    if (piece.way <= Way::softStamp && !under) {
      (piece.way == Way::stamp ? upright::stamp : upright::stampSoft)(
          pixels + static_cast<ptrdiff_t>(box.top) * width + box.left, width,
          piece.source + static_cast<ptrdiff_t>(box.top + top - piece.box.top) * piece.stride, piece.stride,
          box.width(), box.height());
    } else {
      draw(piece, box, top);
    }
  }
  if (under && style_.backdrop != 0) fillUnder(pixels, band_.at(0, height), style_.backdrop);
  if (translucent_ && style_.backdrop == 0) pixels::unpremultiply(pixels, band_.size());
  return pixels;
}

void Compositor::plan(std::span<const Quad> quads) {
  const PixelBox area = area_;
  const CompositeStyle style = style_;
  if (pieces_.size() < quads.size()) pieces_.resize(2 * quads.size());
  using namespace simd;
  const F32 origin = toFloat(I32{area.left, area.top, area.left, area.top});
  const F32 limits = toFloat(I32{area.width(), area.height(), area.width(), area.height()});
  const std::span<const Image> images = images_;
  Piece* next = pieces_.data();
  bool translucent = false;
  bool solid = !style.additive;
  float transformedPixels = 0;
  for (const Quad& quad : quads) {
    const size_t place = placeOfImage(quad.image);
    if (place >= images.size() || !sourceFits(quad, images[place].bitmap)) continue;
    const auto* words = reinterpret_cast<const uint32_t*>(&quad);
    const F32 sides = as<F32>(load(words));
    const U32 rest = load(words + Quad::cornerWord);
    const F32 corner = as<F32>(__builtin_shufflevector(rest, rest, 0, 1, 0, 1)) - origin;
    // This also drops a quad with a value that is not a number.
    if (any(~as<U32>(magnitudes(sides) + magnitudes(corner) < 1e9F))) continue;
    const F32 ownSize =
        toFloat(as<I32>(__builtin_shufflevector(as<U16>(rest), U16{}, 6, 8, 8, 8, 8, 8, 7, 8)));
    const bool oneToOne = !any(as<U32>((magnitudes(sides) != ownSize) | (corner != floor(corner))));
    const bool antialias = !oneToOne && needsAntialias(quad);
    const F32 edges = boundsOf(sides, corner) + (antialias ? F32{0, 0, 1, 1} : splat(0.5F));
    const auto box = as<PixelBox>(rounded(floor(clamp(edges, F32{}, limits))));
    if (box.empty()) continue;

    const Image& image = images[place];
    const bool faded = quad.color >> 24 < 255;
    Piece& piece = *next++;
    piece = {box, &quad, nullptr, static_cast<uint16_t>(image.bitmap.width()),
             oneToOne ? Way::copy : Way::stretch};
    solid &= image.solid && !faded;
    translucent |= image.translucent || faded;
    if (!oneToOne && (antialias || quad.b != 0 || quad.c != 0)) {
      piece.way = antialias ? Way::antialiased : Way::hardEdged;
      translucent = true;
      transformedPixels += static_cast<float>(box.width()) * static_cast<float>(box.height());
    } else if (!oneToOne && style.smooth) {
      piece.way = Way::filter;
      translucent = true;
    } else if (oneToOne && !any(as<U32>(sides < 0)) && quad.color == 0xffffffff && !style.additive) {
      const U32 cut = rounded(max(-corner, F32{}));
      piece.way = image.translucent ? Way::softStamp : Way::stamp;
      piece.source =
          image.bitmap.at(quad.sourceX + static_cast<int>(cut[0]), quad.sourceY + static_cast<int>(cut[1]));
    }
  }
  pieceCount_ = static_cast<size_t>(next - pieces_.data());
  translucent_ = translucent;
  // Sampling is so slow that skipping hidden pixels pays off once quads overlap a few deep. Faint quads would
  // hide nothing, and their rounding would drift from a canvas's.
  frontToBack_ = solid && transformedPixels > 2 * limits[0] * limits[1];
}

void Compositor::sortIntoBands() {
  const int shift = bandShift_;
  const std::span<const Piece> pieces(pieces_.data(), pieceCount_);
  // Whether a piece crosses into the next band is unpredictable, so neither pass branches on it.
  bandEnds_.assign((static_cast<size_t>(area_.height()) >> shift) + 2, 0);
  uint32_t* const ends = bandEnds_.data();
  for (const Piece& piece : pieces) {
    ends[piece.box.top >> shift]++;
    ends[((piece.box.bottom - 1) >> shift) + 1]--;
  }
  uint32_t total = 0;
  uint32_t count = 0;
  for (uint32_t& change : bandEnds_) {
    count += std::exchange(change, total);
    total += count;
  }
  if (banded_.size() < total) banded_.resize(2 * size_t{total});
  uint32_t* const banded = banded_.data();
  for (uint32_t i = 0; i < pieces.size(); i++) {
    const int first = pieces[i].box.top >> shift;
    const int last = (pieces[i].box.bottom - 1) >> shift;
    const uint32_t place = ends[first];
    ends[first] = place + (first != last ? 1 : 0);
    banded[place] = i;
#pragma GCC unroll 1
    for (int band = first + 1; band < last; band++) banded[ends[band]++] = i;
    banded[ends[last]++] = i;
  }
}

[[gnu::noinline]] void Compositor::draw(const Piece& piece, PixelBox box, int top) {
  const CompositeStyle style = style_;
  const bool under = frontToBack_;
  Quad quad = *piece.quad;
  quad.x -= static_cast<float>(area_.left);
  quad.y -= static_cast<float>(area_.top + top);
  const Image& image = images_[placeOfImage(quad.image)];
  if (piece.way == Way::hardEdged || piece.way == Way::antialiased) {
    drawTransformed(band_, box, image.bitmap, quad,
                    {style.smooth, style.additive, piece.way == Way::antialiased, under});
    return;
  }

  using upright::Blending;
  const bool oneToOne = piece.way <= Way::copy;
  Blending blending = Blending::faded;
  if (under) {
    blending = Blending::under;
  } else if (style.additive) {
    blending = Blending::add;
  } else if (quad.color >> 24 == 255) {
    blending = image.translucent || piece.way == Way::filter ? Blending::over : Blending::stencil;
  } else if (oneToOne && !style.smooth && !pixels::isTinted(quad.color) && quad.a > 0 && quad.d > 0 &&
             quad.sourceX == 0 && quad.sourceY == 0) {
    blending = Blending::fadedCopy;
  }
  const auto scaled = piece.way == Way::filter ? upright::filter : upright::stretch;
  (oneToOne ? upright::copy : scaled)(band_, box, image.bitmap, quad, blending);
}

}  // namespace orrery
