#pragma once

#include <cstdint>

#include "core/base/hasher.h"

namespace orrery {

/// SplitMix64. Its whole state is one word, which makes it easy to hash and save.
struct Random {
  uint64_t state = 0;

  uint64_t nextBits() { return scramble(state += 0x9E3779B97F4A7C15); }
  /// At least 0 and below 1.
  double next() { return static_cast<double>(nextBits() >> 11) * 0x1p-53; }
};

}  // namespace orrery
