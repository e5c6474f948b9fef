#pragma once

#include "core/world/world.h"

namespace orrery {

/// A camera has this component while it shakes. It moves only the picture and has its own random numbers, so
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

/// If a stronger shake is under way, that one continues, unless the new duration is 0.
Status shakeCamera(World& world, Node& camera, const Value& given, double seed);

void updateShakes(World& world, double dt);

/// The drawn pose of a camera at `eye`, with its shake. At the edge of its bounds it shakes inwards.
Pose shaken(const World& world, const Node& camera, Pose eye, double alpha);

}  // namespace orrery
