#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

/// Four lanes at a time, with the compiler's vector extensions so that the same code builds natively.
namespace orrery::simd {

using U8 = uint8_t __attribute__((vector_size(16)));
using U16 = uint16_t __attribute__((vector_size(16)));
using U32 = uint32_t __attribute__((vector_size(16)));
using U64 = uint64_t __attribute__((vector_size(16)));
using I32 = int32_t __attribute__((vector_size(16)));
using F32 = float __attribute__((vector_size(16)));

inline constexpr int lanes = 4;

template <class To, class From>
inline To as(From value) {
  return __builtin_bit_cast(To, value);
}

inline U32 load(const uint32_t* from) {
  U32 value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

inline void store(uint32_t* to, U32 value) { std::memcpy(to, &value, sizeof value); }

inline F32 splat(float value) { return F32{value, value, value, value}; }
inline U32 reversed(U32 value) { return __builtin_shufflevector(value, value, 3, 2, 1, 0); }
inline F32 toFloat(I32 value) { return __builtin_convertvector(value, F32); }

/// All ones in the first `count` lanes.
inline U32 firstLanes(int count) { return as<U32>(I32{0, 1, 2, 3} < count); }

#ifdef __wasm_simd128__
inline F32 min(F32 a, F32 b) { return wasm_f32x4_pmin(a, b); }
inline F32 max(F32 a, F32 b) { return wasm_f32x4_pmax(a, b); }
inline F32 sqrt(F32 value) { return wasm_f32x4_sqrt(value); }
inline F32 floor(F32 value) { return wasm_f32x4_floor(value); }
inline bool any(U32 value) { return wasm_v128_any_true(value); }
inline U32 addSaturated(U32 a, U32 b) { return wasm_u8x16_add_sat(a, b); }
#else
inline F32 min(F32 a, F32 b) { return b < a ? b : a; }
inline F32 max(F32 a, F32 b) { return a < b ? b : a; }
inline F32 sqrt(F32 v) { return F32{std::sqrt(v[0]), std::sqrt(v[1]), std::sqrt(v[2]), std::sqrt(v[3])}; }
inline F32 floor(F32 v) {
  return F32{std::floor(v[0]), std::floor(v[1]), std::floor(v[2]), std::floor(v[3])};
}
inline bool any(U32 value) { return (value[0] | value[1] | value[2] | value[3]) != 0; }
inline U32 addSaturated(U32 a, U32 b) {
  const U8 sum = as<U8>(a) + as<U8>(b);
  return as<U32>(sum) | as<U32>(sum < as<U8>(a));
}
#endif

/// A lane that is not a number gives `low`.
inline F32 clamp(F32 value, F32 low, F32 high) { return min(max(low, value), high); }

/// Rounds values from 0 to 2^23 to the nearest integer. Adding 2^23 leaves the integer in the mantissa in one
/// instruction, while wasm's own conversion saturates and takes several on x86.
inline U32 rounded(F32 value) { return as<U32>(value + 8388608.0F) & 0x7fffffU; }

}  // namespace orrery::simd
