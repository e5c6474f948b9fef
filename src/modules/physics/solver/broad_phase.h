#pragma once

#include <vector>

#include "modules/physics/filter.h"

class b2Contact;
class b2World;

namespace orrery {

/// Gives the filter of the fixtures that are made next. Box2D does not tell its broad phase whose a box is.
void setNextFilter(b2World& world, const Filter& filter);

/// Oldest first. Use this in place of the world's own list, which has only those that may need a time of
/// impact.
std::vector<b2Contact*> contactsIn(const b2World& world);

}  // namespace orrery
