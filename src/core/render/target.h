#pragma once

#include <cmath>

#include "core/base/geometry.h"
#include "core/base/matrix.h"
#include "core/base/quad.h"
#include "core/base/simd.h"

namespace orrery {

/// Where the edges of an upright quad may fall, when the game is not pixel art.
enum class Edges : uint8_t {
  anywhere,
  /// On the lines between device pixels, so that quads which abut show no seam.
  onPixels,
};

/// An x and a y, worked on at once.
using Axes = double __attribute__((vector_size(16)));

/// A canvas, as the renderer sees it. Screen pixels are the game's own, from (0, 0) to its size; device
/// pixels are the canvas's.
struct Target {
  /// From screen pixels to device pixels.
  Vec2 scale{1, 1};
  Vec2 offset{};
  /// In device pixels. Nothing shows outside it.
  PixelBox clip{};
  /// Floors destinations to whole screen pixels, so the picture is the same at every pixel ratio.
  bool pixelArt = false;
  bool smooth = true;

  /// Added before flooring, so that a value just short of a whole number does not lose a pixel.
  static constexpr double allowance = 1.0 / 4096;
  static double floorPixel(double value) { return std::floor(value + allowance); }

  [[nodiscard]] Matrix toDevice(const Matrix& m) const {
    return {m.a * scale.x,           m.b * scale.y, m.c * scale.x, m.d * scale.y, m.x * scale.x + offset.x,
            m.y * scale.y + offset.y};
  }

  /// Snaps a point of the screen to the nearest place where an edge may fall.
  [[nodiscard]] Vec2 snap(Vec2 point) const {
    if (pixelArt) return {floorPixel(point.x), floorPixel(point.y)};
    return {(std::floor(point.x * scale.x + offset.x + 0.5) - offset.x) / scale.x,
            (std::floor(point.y * scale.y + offset.y + 0.5) - offset.y) / scale.y};
  }

  /// For pixel art, shifts a transform so that it puts `anchor` on a whole screen pixel.
  [[nodiscard]] Matrix anchored(Matrix toScreen, Vec2 anchor = {}) const {
    if (!pixelArt) return toScreen;
    const Vec2 point = toScreen.apply(anchor);
    toScreen.x += floorPixel(point.x) - point.x;
    toScreen.y += floorPixel(point.y) - point.y;
    return toScreen;
  }

  /// The clip in screen pixels, with room for what snapping and filtering may move into it.
  [[nodiscard]] Rect view() const {
    const Vec2 margin{1 + 1 / scale.x, 1 + 1 / scale.y};
    return {(clip.left - offset.x) / scale.x - margin.x, (clip.top - offset.y) / scale.y - margin.y,
            clip.width() / scale.x + 2 * margin.x, clip.height() / scale.y + 2 * margin.y};
  }

  /// Positions a quad where `toScreen` maps the unit square. Its source rectangle must be set already.
  void place(Quad& quad, const Matrix& toScreen, Edges edges) const;
  /// As `place`, for an upright rectangle of the screen that shows `across` by `down` pixels of an image.
  /// Returns its corner and its extent.
  [[nodiscard]] simd::F32 placeUpright(Axes corner, Axes extent, int across, int down, bool onPixels) const;
};

[[gnu::always_inline]] inline simd::F32 Target::placeUpright(Axes corner, Axes extent, int across, int down,
                                                             bool onPixels) const {
  using namespace simd;
#ifdef __wasm_simd128__
  const auto floored = [](Axes at) -> Axes { return wasm_f64x2_floor(at); };
  const auto narrowed = [](Axes at) -> F32 { return wasm_f32x4_demote_f64x2_zero(at); };
#else
  const auto floored = [](Axes at) { return Axes{std::floor(at[0]), std::floor(at[1])}; };
  const auto narrowed = [](Axes at) {
    return F32{static_cast<float>(at[0]), static_cast<float>(at[1]), 0, 0};
  };
#endif
  const auto join = [&](Axes first, Axes size) {
    return __builtin_shufflevector(narrowed(first), narrowed(size), 0, 1, 4, 5);
  };
  const auto factor = as<Axes>(scale);
  const auto shift = as<Axes>(offset);
  if (!pixelArt && !onPixels) return join(corner * factor + shift, extent * factor);

  // Both ends move by the same rule, which is what keeps neighbours touching.
  const auto edge = [&](Axes at) {
    return floored((pixelArt ? floored(at + allowance) : at) * factor + shift + 0.5);
  };
  Axes first = edge(corner);
  Axes size = edge(corner + extent) - first;
  const U64 sign = as<U64>(extent) & uint64_t{1} << 63;
  const auto signedWhere = [&](auto mask, double value) {
    return as<Axes>((as<U64>(Axes{value, value}) | sign) & as<U64>(mask));
  };
  // Something thinner than a pixel would otherwise flicker in and out as it moves.
  if (pixelArt) size += signedWhere((size == 0) & (extent != 0), 1);
  // At some scales a pixel's centre falls exactly between two source pixels, and rounding errors choose. A
  // shift too small to see makes every canvas, and the compositor, choose the same.
  const Axes source{static_cast<double>(across), static_cast<double>(down)};
  if (!smooth) first += signedWhere(as<Axes>(as<U64>(size) ^ sign) != source, 1.0 / 512);
  return join(first, size);
}

}  // namespace orrery
