#pragma once

#include "core/world/world.h"

namespace orrery {

struct Motion {
  Vec2 velocity{};
  double angularVelocity = 0;
};

template <>
inline constexpr auto describe<Motion> = Description{
    "Motion", "Moves an entity at a steady rate, without physics.",
    fields(field<&Motion::velocity>("velocity", "Pixels per second, in the parent's space."),
           field<&Motion::angularVelocity>("angularVelocity", "Radians per second, clockwise.").angle())};

void applyMotion(World& world, double dt);

}  // namespace orrery
