#pragma once

#include "modules/physics/body_sync.h"

namespace orrery {

/// Takes dynamic bodies out of solid tiles and concave scenery that they were put in, or that were put around
/// them. Box2D has only their outlines, so a body whose centre is inside would fall through all the ground.
void unbury(Space& space, std::span<Rigid* const> active, BodySync& bodySync);

}  // namespace orrery
