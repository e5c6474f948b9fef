#pragma once

#include "core/base/result.h"
#include "modules/physics/body.h"

// The limits that no one field can hold. Admission refuses a call by them, and a step reports what gets past
// them by itself.
namespace orrery {

inline constexpr double maxGravity = 1e7;
inline constexpr double maxTileScale = 1e3;

[[nodiscard]] bool isWithinReach(const Pose& pose);
Status checkGravity(Vec2 gravity);
Status checkTileScale(Vec2 scale);
/// For a collider's bounds, as `place` takes them to its body's space.
Status checkReach(const Rect& bounds, const Pose& place);

}  // namespace orrery
