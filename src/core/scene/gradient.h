#pragma once

#include <array>

#include "core/schema/field_values.h"

namespace orrery {

/// Its coordinates are fractions of the box that it fills.
struct Gradient {
  struct Stop {
    float at = 0;
    Color color{};
  };

  bool radial = false;
  /// A radial one has its centre in `from`.
  Vec2 from{0.5, 0};
  Vec2 to{0.5, 1};
  /// As a fraction of half the box's longer side.
  double radius = 1;
  uint32_t count = 0;
  std::array<Stop, 32> stops{};
};

extern const OptionsType gradientType;

/// Null leaves it with no stops.
Status readGradient(const Value& value, Gradient& gradient);

}  // namespace orrery
