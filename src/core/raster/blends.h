#pragma once

#include "core/raster/pixels.h"

/// The ways to put four source pixels on four of the target. Each leaves the target as it was under a
/// transparent source, which is how the lanes past the end of a row are kept from drawing.
///
/// They round as Chromium's canvas does, not to the nearest: under a stack of translucent sprites, a
/// difference of one step a sprite would add up.
namespace orrery::blends {

using pixels::perChannel;
using pixels::scale;
using simd::as;
using simd::U16;
using simd::U32;

/// For sources whose every pixel is either opaque or wholly transparent.
struct Stencil {
  U32 operator()(U32 source, U32 target) const {
    return source | (target & ~as<U32>(as<simd::I32>(source) >> 31));
  }
};

struct Over {
  U32 operator()(U32 source, U32 target) const {
    const U16 alpha = __builtin_shufflevector(as<U16>(source), as<U16>(source), 1, 1, 3, 3, 5, 5, 7, 7) >> 8;
    return source + scale(target, 256 - alpha);
  }
};

/// `Over` at an opacity from 0 to 255.
struct Faded {
  explicit Faded(uint32_t opacity) : factor(perChannel(U32{} + (opacity + 1))) {}
  U32 operator()(U32 source, U32 target) const { return Over{}(scale(source, factor), target); }
  U16 factor;
};

/// `Faded` with one rounding instead of two, as for a plain copy from an image's top left corner.
struct FadedCopy {
  explicit FadedCopy(uint32_t opacity) : factor(perChannel(U32{} + (opacity + 1))) {}
  U32 operator()(U32 source, U32 target) const {
    using pixels::greenAlpha;
    using pixels::redBlue;
    const U32 left = 0xffffU - as<U32>(as<U16>(source >> 24) * factor);
    const U16 kept = perChannel((left + (left >> 8)) >> 8);
    return as<U32>(((redBlue(source) * factor + redBlue(target) * kept) >> 8) |
                   ((greenAlpha(source) * factor + greenAlpha(target) * kept) & 0xff00));
  }
  U16 factor;
};

/// Additive blending, at an opacity from 0 to 255.
struct Add {
  explicit Add(uint32_t opacity) : factor(perChannel(U32{} + opacity)) {}
  U32 operator()(U32 source, U32 target) const {
    return simd::addSaturated(scale(source, factor, 255), target);
  }
  U16 factor;
};

/// `Over` for a rotated image, for which Chromium rounds up.
struct OverTurned {
  U32 operator()(U32 source, U32 target) const {
    return source + scale(target, perChannel(~source >> 24), 255);
  }
};

/// For drawing from front to back.
struct Under {
  U32 operator()(U32 source, U32 target) const { return target + pixels::multiply(source, ~target >> 24); }
};

}  // namespace orrery::blends
