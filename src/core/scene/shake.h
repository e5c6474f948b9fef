#pragma once

#include "core/world/world.h"

namespace orrery {

/// On a camera while it shakes. It moves only the picture, and its numbers come from a stream of its own, so
/// nothing else in a run depends on it.
struct Shake {
  Vec2 strength{};
  double angle = 0;
  double duration = 0;
  double frequency = 0;
  double elapsed = 0;
  double seed = 0;
  /// `elapsed` before the last tick; only drawing reads it.
  double before = 0;

  /// How far the picture is moved and turned, between the last tick's start (0) and now (1).
  [[nodiscard]] Pose at(double alpha) const;
};

template <>
inline constexpr auto describe<Shake> = Description{
    "Shake", "",
    fields(field<&Shake::strength>("strength", "").readOnly(), field<&Shake::angle>("angle", "").readOnly(),
           field<&Shake::duration>("duration", "").readOnly(),
           field<&Shake::frequency>("frequency", "").readOnly(),
           field<&Shake::elapsed>("elapsed", "").readOnly(), field<&Shake::seed>("seed", "").readOnly(),
           field<&Shake::before>("before", "").readOnly()),
    "", true};

extern const OptionsType shakeOptions;

/// A stronger shake that is under way goes on, unless this one has no duration.
Status shakeCamera(World& world, Node& camera, const Value& given, double seed);

void updateShakes(World& world, double dt);

/// Where a camera at `eye` seems to be. At the edge of its bounds it shakes inwards.
Pose shaken(const World& world, const Node& camera, Pose eye, double alpha);

}  // namespace orrery
