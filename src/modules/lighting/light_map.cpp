#include "modules/lighting/light_map.h"

#include <algorithm>

#include "core/base/quad.h"

namespace orrery::lighting {
namespace {

using namespace simd;

constexpr int bytesAtOnce = sizeof(U8);

U8 loadBytes(const uint8_t* from) {
  U8 bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

void storeBytes(uint8_t* to, U8 bytes) { std::memcpy(to, &bytes, sizeof bytes); }

U8 average(U8 a, U8 b) {
#ifdef __wasm_simd128__
  return wasm_u8x16_avgr(a, b);
#else
  return (a | b) - ((a ^ b) >> 1);
#endif
}

/// Sets bytes to 0. A call to `memset` would cost more than a row of a shadow.
void clearSpan(uint8_t* first, int count) {
  for (; count >= bytesAtOnce; count -= bytesAtOnce, first += bytesAtOnce) storeBytes(first, U8{});
  constexpr U8 places{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  storeBytes(first, loadBytes(first) & as<U8>(places >= static_cast<uint8_t>(count)));
}

int wholeWithin(float value, int low, int high) {
  return static_cast<int>(
      std::max(static_cast<float>(low), std::min(static_cast<float>(high), std::ceil(value))));
}

/// The strength from 0 to 1 of four pixels, at (u, v) in the lamp's own space.
F32 strengthAt(const Lamp& lamp, F32 u, F32 v) {
  const F32 distance = sqrt(u * u + v * v);
  F32 strength = max(1 - distance, F32{});
  // Schlick's curve, which is close to a power and far cheaper.
  if (lamp.falloff != 1) strength /= lamp.falloff * distance + strength + 1e-6F;
  if (lamp.beamEnd > -1)
    strength *= clamp((u / (distance + 1e-6F) - lamp.beamEnd) / (lamp.beamFull - lamp.beamEnd + 1e-6F), F32{},
                      splat(1));
  return strength;
}

U32 colorAt(const Lamp& lamp, F32 strength) {
  if (lamp.bands > 0) strength = -floor(strength * -lamp.bands) / lamp.bands;
  const auto channel = [&](size_t index) { return rounded(min(strength * lamp.color[index], splat(255))); };
  return channel(0) | channel(1) << 8 | channel(2) << 16;
}

}  // namespace

const uint32_t* LightMap::paint(int width, int height, uint32_t ambient, std::span<const uint32_t> lamps) {
  pixels_.resize(width, height);
  std::fill_n(pixels_.at(0, 0), pixels_.size(), ambient);
  while (!lamps.empty()) {
    Lamp lamp;
    std::memcpy(static_cast<void*>(&lamp), lamps.data(), sizeof lamp);
    add(lamp, lamps.data() + sizeof lamp / 4);
    lamps = lamps.subspan((sizeof lamp + lamp.edges * sizeof(ShadowEdge)) / 4);
  }
  return pixels_.at(0, 0);
}

void LightMap::add(const Lamp& lamp, const uint32_t* edges) {
  const PixelBox box{wholeWithin(lamp.x - lamp.reachX - 1, 0, pixels_.width()),
                     wholeWithin(lamp.y - lamp.reachY - 1, 0, pixels_.height()),
                     wholeWithin(lamp.x + lamp.reachX, 0, pixels_.width()),
                     wholeWithin(lamp.y + lamp.reachY, 0, pixels_.height())};
  if (box.empty()) return;
  const int margin = lamp.edges > 0 ? static_cast<int>(lamp.softness) : 0;
  mask_.left = box.left - margin;
  mask_.top = box.top - margin;
  mask_.width = box.width() + 2 * margin + lanes;
  mask_.height = box.height() + 2 * margin;
  mask_.levels.assign(static_cast<size_t>(mask_.width) * mask_.height + 2 * bytesAtOnce, 255);
  for (uint32_t i = 0; i < lamp.edges; ++i) {
    ShadowEdge edge;
    std::memcpy(static_cast<void*>(&edge), edges + i * sizeof edge / 4, sizeof edge);
    darken(lamp, edge);
  }
  if (margin > 0) soften(2 * margin);

  const F32 firstX = F32{0.5F, 1.5F, 2.5F, 3.5F} + (static_cast<float>(box.left) - lamp.x);
  for (int y = box.top; y < box.bottom; ++y) {
    const float down = static_cast<float>(y) + 0.5F - lamp.y;
    uint8_t* const levels = mask_.row(y - mask_.top) + margin;
    // So that the last four pixels add nothing to the next row.
    std::memset(levels + box.width(), 0, lanes - 1);
    uint32_t* const row = pixels_.at(box.left, y);
    F32 across = firstX;
    for (int x = 0; x < box.width(); x += lanes, across += lanes) {
      uint32_t four = 0;
      std::memcpy(&four, levels + x, sizeof four);
      if (four == 0) continue;
      F32 strength = strengthAt(lamp, across * lamp.a + down * lamp.c, across * lamp.b + down * lamp.d);
      if (four != UINT32_MAX) {
        const U8 spread = __builtin_shufflevector(as<U8>(U32{four}), U8{}, 0, 16, 16, 16, 1, 16, 16, 16, 2,
                                                  16, 16, 16, 3, 16, 16, 16);
        strength *= toFloat(as<I32>(spread)) * (1.0F / 255);
      }
      store(row + x, addSaturated(load(row + x), colorAt(lamp, strength)));
    }
  }
}

/// The shadow is where three half-planes meet: between the rays through the edge's ends, and beyond the edge.
void LightMap::darken(const Lamp& lamp, ShadowEdge edge) {
  const float turn = edge.fromX * edge.toY - edge.fromY * edge.toX;
  if (!(std::abs(turn) > 1e-6F)) return;
  if (turn < 0) edge = {edge.toX, edge.toY, edge.fromX, edge.fromY};
  // Each is the side where a x + b y + c is not negative. The fourth is everywhere.
  const F32 a{-edge.fromY, edge.toY, edge.toY - edge.fromY, 0};
  const F32 b{edge.fromX, -edge.toX, edge.fromX - edge.toX, 0};
  const F32 c{0, 0, -std::abs(turn), 0};
  const float shiftX = lamp.x - 0.5F - static_cast<float>(mask_.left);
  const float shiftY = lamp.y - 0.5F - static_cast<float>(mask_.top);
  const float highest = std::min(edge.fromY, edge.toY);
  const float lowest = std::max(edge.fromY, edge.toY);
  // These also stand for a level side, which bounds no row.
  const int top = highest >= 0 ? wholeWithin(highest + shiftY, 0, mask_.height) : 0;
  const int bottom = lowest <= 0 ? wholeWithin(lowest + shiftY, 0, mask_.height) : mask_.height;
  const F32 slope = -b / a;
  const F32 start = -c / a + shiftX;
  const F32 width = splat(static_cast<float>(mask_.width));
  for (int y = top; y < bottom; ++y) {
    const F32 crossings = -floor(-clamp(slope * (static_cast<float>(y) - shiftY) + start, F32{}, width));
    const F32 lows = a > 0 ? crossings : F32{};
    const F32 highs = a < 0 ? crossings : width;
    const auto first = static_cast<int>(rounded(max(max(lows, splat(lows[1])), splat(lows[2])))[0]);
    const auto end = static_cast<int>(rounded(min(min(highs, splat(highs[1])), splat(highs[2])))[0]);
    if (first < end) clearSpan(mask_.row(y) + first, end - first);
  }
}

/// Only the lit side of a shadow's edge is blurred, so that no light leaks through a wall.
void LightMap::soften(int width) {
  const size_t size = static_cast<size_t>(mask_.width) * mask_.height;
  blurred_ = mask_.levels;
  // Averaging with a pixel half as far each time is a box filter, which starts at the pixel itself.
  size_t shift = 0;
  for (const size_t stride : {size_t{1}, static_cast<size_t>(mask_.width)}) {
    size_t reach = 0;
    for (size_t step = width / 2; step > 0; reach += step, step /= 2) {
      for (size_t at = 0; at + step * stride < size; at += bytesAtOnce)
        storeBytes(&blurred_[at],
                   average(loadBytes(&blurred_[at]), loadBytes(&blurred_[at + step * stride])));
    }
    shift += reach / 2 * stride;
  }
  for (size_t at = shift; at < size; at += bytesAtOnce) {
    const U8 level = loadBytes(&blurred_[at - shift]);
    storeBytes(&mask_.levels[at], loadBytes(&mask_.levels[at]) & as<U8>(level > 127) & (level + level + 1));
  }
}

}  // namespace orrery::lighting
