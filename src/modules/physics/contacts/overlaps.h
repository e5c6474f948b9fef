#pragma once

#include "modules/physics/contacts/contact_tracker.h"
#include "modules/physics/space.h"

namespace orrery {

/// Sees the touches of a mobile rigid that the solver does not: those with a sensor or a character, and those
/// in which nothing is dynamic. `scratch` only saves allocations.
void seeOverlaps(const Rigid& rigid, ContactTracker& contactTracker, std::vector<Piece>& scratch);

}  // namespace orrery
