#pragma once

// Arithmetic on four contacts, faces or boxes at once.

#include <box2d/b2_math.h>

#include <array>
#include <bit>
#include <functional>

#include "core/base/simd.h"

namespace orrery::wide {

using simd::F32;
using BodyIndexes = std::array<int32_t, simd::lanes>;

template <class Lanes = F32, class Number>
Lanes load(const Number* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

/// A bit for each lane in which a comparison held.
inline uint32_t bitsOf(simd::I32 mask) {
#ifdef __wasm_simd128__
  return wasm_i32x4_bitmask(mask);
#else
  return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
#endif
}

/// A vector in each lane.
struct WideVec2 {
  F32 x;
  F32 y;

  friend WideVec2 operator+(WideVec2 a, WideVec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend WideVec2 operator-(WideVec2 a, WideVec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend WideVec2 operator*(WideVec2 a, F32 factor) { return {a.x * factor, a.y * factor}; }
  friend F32 dot(WideVec2 a, WideVec2 b) { return a.x * b.x + a.y * b.y; }
  friend F32 cross(WideVec2 a, WideVec2 b) { return a.x * b.y - a.y * b.x; }
  /// `turn` is a cosine and a sine.
  friend WideVec2 rotated(WideVec2 v, WideVec2 turn) {
    return {turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
  }
  friend WideVec2 select(simd::I32 mask, WideVec2 a, WideVec2 b) {
    return {mask ? a.x : b.x, mask ? a.y : b.y};
  }
};

inline F32 join(float a, float b, float c, float d) { return F32{a, b, c, d}; }
inline WideVec2 join(b2Vec2 a, b2Vec2 b, b2Vec2 c, b2Vec2 d) {
  return {join(a.x, b.x, c.x, d.x), join(a.y, b.y, c.y, d.y)};
}
inline BodyIndexes join(int32_t a, int32_t b, int32_t c, int32_t d) { return {a, b, c, d}; }

/// What `read` gives for each of four items, side by side.
template <class Item, class Read>
[[gnu::always_inline]] inline auto gather(const std::array<Item, simd::lanes>& items, Read read) {
  return join(std::invoke(read, items[0]), std::invoke(read, items[1]), std::invoke(read, items[2]),
              std::invoke(read, items[3]));
}

/// One of the two bodies of each contact in a batch.
struct BatchSide {
  BodyIndexes index;
  F32 inverseMass;
  F32 inverseInertia;
};

}  // namespace orrery::wide
