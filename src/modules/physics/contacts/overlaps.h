#pragma once

#include "modules/physics/contacts/contact_tracker.h"
#include "modules/physics/space.h"

namespace orrery {

/// Finds the contacts of a mobile rigid that the solver misses: those with a sensor or a character, and those
/// with no dynamic body. `scratch` only saves allocations.
void seeOverlaps(const Rigid& rigid, ContactTracker& contactTracker, std::vector<Piece>& scratch);

}  // namespace orrery
