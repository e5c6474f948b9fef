#pragma once

#include "core/base/geometry.h"
#include "core/base/random.h"

namespace orrery::particles {

/// The largest number that an emitter's program may hold. It keeps all arithmetic on particles finite in 32
/// bits.
inline constexpr double maxAmount = 1e7;

struct Range {
  double low = 0;
  double high = 0;

  /// Draws a number only if there is a choice.
  [[nodiscard]] double pick(Random& random) const {
    return low == high ? low : low + (high - low) * random.next();
  }
};

/// A set of points, to choose from or to test against.
struct Zone {
  enum class Kind : uint8_t { point, line, rectangle, disc, ring };

  Kind kind = Kind::point;
  /// The centre, or the start of a line.
  Vec2 at{};
  /// Of a rectangle, or from the start of a line to its end.
  Vec2 size{};
  Range radius{};
  /// A disc or ring is cut to a sector `spread` wide, around the direction `angle`.
  double angle = 0;
  double spread = 2 * pi;

  /// Evenly over its area or length.
  [[nodiscard]] Vec2 pick(Random& random) const;
};

}  // namespace orrery::particles
