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
[[gnu::always_inline]] inline void clearSpan(uint8_t* first, int count) {
  for (; count >= bytesAtOnce; count -= bytesAtOnce, first += bytesAtOnce) storeBytes(first, U8{});
  constexpr U8 places{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  storeBytes(first, loadBytes(first) & as<U8>(places >= static_cast<uint8_t>(count)));
}

[[gnu::always_inline]] inline int wholeWithin(float value, int low, int high) {
  return static_cast<int>(
      std::max(static_cast<float>(low), std::min(static_cast<float>(high), std::ceil(value))));
}

bool isWithinReach(const Lamp& lamp, const ShadowEdge& edge, float margin) {
  const float alongX = edge.toX - edge.fromX;
  const float alongY = edge.toY - edge.fromY;
  const float nearest = std::clamp(
      -(edge.fromX * alongX + edge.fromY * alongY) / (alongX * alongX + alongY * alongY), 0.0F, 1.0F);
  const float x = edge.fromX + nearest * alongX;
  const float y = edge.fromY + nearest * alongY;
  // Only a circle's reach is the same every way.
  const bool isCircle = std::abs(lamp.a) == std::abs(lamp.d) && lamp.a * lamp.c == -lamp.b * lamp.d;
  const float reach = (isCircle ? lamp.reachX : lamp.reachX + lamp.reachY) + 2 * margin;
  return x * x + y * y < reach * reach;
}

/// What the inner loop needs of a lamp, held in registers. A write to a pixel could change any `Lamp` in
/// memory.
struct Beam {
  explicit Beam(const Lamp& own) : lamp(own) {
    for (size_t i = 0; i < 8; ++i)
      color[i] = i % 4 == 3 ? 0 : static_cast<uint16_t>(std::lround(lamp.color[i % 4]));
  }

  /// The strength from 0 to 1 of four pixels, at (u, v) in the lamp's own space.
  template <bool isPlain>
  [[nodiscard, gnu::always_inline]] F32 strengthAt(F32 u, F32 v, F32 level) const {
    const F32 distance = sqrt(u * u + v * v);
    F32 strength = max(1 - distance, F32{});
    if constexpr (isPlain) return strength * level;
    // Schlick's curve, which is close to a power and far cheaper.
    if (lamp.falloff != 1) strength /= lamp.falloff * distance + strength + 1e-6F;
    if (lamp.beamEnd > -1)
      strength *= clamp((u / (distance + 1e-6F) - lamp.beamEnd) / (lamp.beamFull - lamp.beamEnd + 1e-6F),
                        F32{}, splat(1));
    strength *= level;
    return lamp.bands > 0 ? -floor(strength * -lamp.bands) / lamp.bands : strength;
  }

  [[nodiscard, gnu::always_inline]] U32 colorAt(F32 strength) const {
#ifdef __wasm_simd128__
    const auto share = as<U16>(strength * 32767 + 8388608.0F);
    return wasm_u8x16_narrow_i16x8(
        wasm_i16x8_q15mulr_sat(color, __builtin_shufflevector(share, share, 0, 0, 0, 0, 2, 2, 2, 2)),
        wasm_i16x8_q15mulr_sat(color, __builtin_shufflevector(share, share, 4, 4, 4, 4, 6, 6, 6, 6)));
#else
    const auto channel = [&](int index) {
      return rounded(min(strength * static_cast<float>(color[index]), splat(255)));
    };
    return channel(0) | channel(1) << 8 | channel(2) << 16;
#endif
  }

  /// `across` and `down` lead from the lamp's centre to the first pixel's.
  template <bool isPlain>
  [[gnu::always_inline]] void addRow(uint32_t* row, const uint8_t* levels, int count, float across,
                                     float down) const {
    const F32 first = F32{0, 1, 2, 3} + across;
    F32 u = first * lamp.a + down * lamp.c;
    F32 v = first * lamp.b + down * lamp.d;
    for (int x = 0; x < count; x += lanes, u += lanes * lamp.a, v += lanes * lamp.b) {
      uint32_t four = 0;
      std::memcpy(&four, levels + x, sizeof four);
      if (four == 0) continue;
      F32 level = splat(1);
      if (four != UINT32_MAX)
        level = toFloat(as<I32>(U32{four, four, four, four >> 24} & U32{0xff, 0xff00, 0xff0000, 0xff})) *
                F32{1.0F / 0xff, 1.0F / 0xff00, 1.0F / 0xff0000, 1.0F / 0xff};
      store(row + x, addSaturated(load(row + x), colorAt(strengthAt<isPlain>(u, v, level))));
    }
  }

  Lamp lamp;
  /// For two pixels.
  U16 color{};
};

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
    if (isWithinReach(lamp, edge, static_cast<float>(margin))) darken(lamp, edge);
  }
  if (margin > 0) soften(2 * margin);

  const Beam beam(lamp);
  const bool isPlain = lamp.falloff == 1 && lamp.beamEnd <= -1 && lamp.bands == 0;
  // Each row is cut to the ellipse that the lamp reaches.
  const float narrowness = lamp.a * lamp.a + lamp.b * lamp.b;
  const float slant = -(lamp.a * lamp.c + lamp.b * lamp.d) / narrowness;
  for (int y = box.top; y < box.bottom; ++y) {
    const float down = static_cast<float>(y) + 0.5F - lamp.y;
    const float half = std::sqrt(std::max(0.0F, 1 - down * down / (lamp.reachY * lamp.reachY)) / narrowness);
    const int left = wholeWithin(lamp.x + slant * down - half - 1, box.left, box.right);
    const int count = wholeWithin(lamp.x + slant * down + half, box.left, box.right) - left;
    uint8_t* const levels = mask_.row(y - mask_.top) + (left - mask_.left);
    // So that the last four pixels add nothing to the next row.
    std::memset(levels + count, 0, lanes);
    const float across = static_cast<float>(left) + 0.5F - lamp.x;
    if (isPlain)
      beam.addRow<true>(pixels_.at(left, y), levels, count, across, down);
    else
      beam.addRow<false>(pixels_.at(left, y), levels, count, across, down);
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
  const float shiftX = lamp.x - static_cast<float>(mask_.left);
  const float shiftY = lamp.y - 0.5F - static_cast<float>(mask_.top);
  const float highest = std::min(edge.fromY, edge.toY);
  const float lowest = std::max(edge.fromY, edge.toY);
  // These also stand for a level side, which bounds no row.
  const int top = highest >= 0 ? wholeWithin(highest + shiftY, 0, mask_.height) : 0;
  const int bottom = lowest <= 0 ? wholeWithin(lowest + shiftY, 0, mask_.height) : mask_.height;
  // Each side bounds a row on the left or on the right. Right bounds are negated, so that the greatest is the
  // tightest.
  const F32 slope = -b / a;
  const F32 start = -c / a + shiftX;
  const F32 leftSlope = a > 0 ? slope : F32{};
  const F32 leftStart = a > 0 ? start : F32{};
  const F32 rightSlope = a < 0 ? -slope : F32{};
  const F32 rightStart = a < 0 ? -start : splat(-static_cast<float>(mask_.width));
  // From the light outwards, so that it can stop where the shadow leaves the mask.
  const int way = lowest <= 0 ? -1 : 1;
  const ptrdiff_t stride = static_cast<ptrdiff_t>(way) * mask_.width;
  const int first = way > 0 ? top : bottom - 1;
  uint8_t* const levels = mask_.levels.data();
  ptrdiff_t row = static_cast<ptrdiff_t>(first) * mask_.width;
  F32 y = splat(static_cast<float>(first));
  bool hasBegun = false;
  for (int rows = bottom - top; rows > 0; --rows, row += stride, y += static_cast<float>(way)) {
    const F32 lefts = leftSlope * (y - shiftY) + leftStart;
    const F32 rights = rightSlope * (y - shiftY) + rightStart;
    const F32 bounds = max(__builtin_shufflevector(lefts, rights, 0, 1, 4, 5),
                           __builtin_shufflevector(lefts, rights, 2, 3, 6, 7));
    const F32 tightest = max(bounds, __builtin_shufflevector(bounds, bounds, 1, 0, 3, 2));
    if (tightest[0] + tightest[2] >= 0) {
      if (hasBegun) return;
      continue;
    }
    hasBegun = true;
    const U32 ends = rounded(tightest * F32{1, 1, -1, -1});
    clearSpan(levels + row + ends[0], static_cast<int>(ends[2] - ends[0]));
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
