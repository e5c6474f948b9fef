#pragma once

#include "core/base/geometry.h"

namespace orrery {

/// The bounds of something that may draw anywhere. They are finite, so that they can be transformed.
inline constexpr Rect endless{-1e30, -1e30, 2e30, 2e30};

}  // namespace orrery
