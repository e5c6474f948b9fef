#pragma once

#include "core/base/geometry.h"

namespace orrery {

/// The bounds of what may draw anywhere. It is finite, so that it can be transformed.
inline constexpr Rect endless{-1e30, -1e30, 2e30, 2e30};

}  // namespace orrery
