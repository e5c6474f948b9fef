#pragma once

class b2Body;
class b2Fixture;

namespace orrery {

/// Box2D looks for the time of impact of two dynamic bodies only if one is a bullet. This makes the faster
/// one a bullet for the tick, if a step of so many seconds could take it past the middle of the other.
void preventTunnelling(b2Fixture& a, b2Fixture& b, float seconds);
/// The same, for all that a body is near.
void preventTunnelling(b2Body& body, float seconds);

}  // namespace orrery
