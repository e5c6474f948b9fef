#pragma once

#include "core/world/world.h"

namespace orrery {

struct Activation {
  double distance = 64;
  double margin = 32;
  Id target = Id::none;
  bool once = false;
  bool reached = false;
};

template <>
inline constexpr auto describe<Activation> = Description{
    "Activation", "Keeps its entity active only while a camera or another entity is near.",
    fields(
        field<&Activation::distance>("distance", "Pixels from the target, or from a camera's view.")
            .atLeast(0),
        field<&Activation::margin>("margin", "How much further it must be to stop again.").atLeast(0),
        field<&Activation::target>("target", "An entity or camera; by default any of its scene's cameras."),
        field<&Activation::once>("once", "Leaves the entity alone once it has been near."),
        field<&Activation::reached>("reached", "Whether it has been near.").readOnly())};

void updateActivations(World& world);
/// Deactivates entities that are about to start and have never been within their activation range.
void holdBackFarOff(World& world);

}  // namespace orrery
