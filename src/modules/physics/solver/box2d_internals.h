#pragma once

// What Box2D keeps to itself, but substeps and saves need.

#include <cstdint>

class b2Body;
class b2Contact;
class b2Fixture;
class b2World;
struct b2Sweep;

namespace orrery {

/// Its place in the island that is being solved.
int32_t islandIndexOf(const b2Body& body);
/// About its centre of mass; 0 if it cannot turn.
float centralInertiaOf(const b2Body& body);
b2Sweep& sweepOf(b2Body& body);
/// For how many seconds it has been slow enough to sleep.
float& sleepTimeOf(b2Body& body);
/// Of the last step, in steps a second. Impulses are scaled by it when the next has another length.
float& lastStepRateOf(b2World& world);

/// Makes the contact of two fixtures, in that order; none if they have one, or must not collide.
b2Contact* createContact(b2Fixture& a, b2Fixture& b);
void markTouching(b2Contact& contact);
/// Makes the contacts that the next step would begin by making.
void findNewContacts(b2World& world);

}  // namespace orrery
