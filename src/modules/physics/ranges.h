#pragma once

#include "core/base/result.h"
#include "modules/physics/body.h"

// Limits that involve more than one field. Admission refuses a call that exceeds them, and a step reports
// anything that comes to exceed them later.
namespace orrery {

inline constexpr double maxGravity = 1e7;
inline constexpr double maxTileScale = 1e3;

[[nodiscard]] bool isWithinReach(const Pose& pose);
Status checkGravity(Vec2 gravity);
Status checkTileScale(Vec2 scale);
/// Checks a collider's bounds. `place` maps them to its body's space.
Status checkReach(const Rect& bounds, const Pose& place);

}  // namespace orrery
