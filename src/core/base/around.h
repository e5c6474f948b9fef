#pragma once

#include <algorithm>

#include "core/base/geometry.h"

namespace orrery {

/// The smallest rectangle that holds both.
inline Rect around(const Rect& a, const Rect& b) {
  const double x = std::min(a.x, b.x);
  const double y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

/// The rectangle with a margin added on every side.
constexpr Rect grownBy(const Rect& r, double margin) {
  return {r.x - margin, r.y - margin, r.width + 2 * margin, r.height + 2 * margin};
}

}  // namespace orrery
