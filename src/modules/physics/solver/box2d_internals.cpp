#include "modules/physics/solver/box2d_internals.h"

#include <box2d/box2d.h>

namespace orrery {

// An explicit instantiation may name a private member, which spares us a patched copy of Box2D.
enum class Box2dMember : uint8_t { islandIndex, inertia, sweep, sleepTime, stepRate, proxies, contactFlags };

template <Box2dMember>
struct Box2dKey {};

template <Box2dMember name, auto member>
struct Box2dAccess;

template <Box2dMember name, class Owner, class T, T Owner::* member>
struct Box2dAccess<name, member> {
  friend T Owner::* memberFor(Box2dKey<name> /*key*/) { return member; }
};

template struct Box2dAccess<Box2dMember::islandIndex, &b2Body::m_islandIndex>;
template struct Box2dAccess<Box2dMember::inertia, &b2Body::m_I>;
template struct Box2dAccess<Box2dMember::sweep, &b2Body::m_sweep>;
template struct Box2dAccess<Box2dMember::sleepTime, &b2Body::m_sleepTime>;
template struct Box2dAccess<Box2dMember::stepRate, &b2World::m_inv_dt0>;
template struct Box2dAccess<Box2dMember::proxies, &b2Fixture::m_proxies>;
template struct Box2dAccess<Box2dMember::contactFlags, &b2Contact::m_flags>;

int32 b2Body::* memberFor(Box2dKey<Box2dMember::islandIndex>);
float b2Body::* memberFor(Box2dKey<Box2dMember::inertia>);
b2Sweep b2Body::* memberFor(Box2dKey<Box2dMember::sweep>);
float b2Body::* memberFor(Box2dKey<Box2dMember::sleepTime>);
float b2World::* memberFor(Box2dKey<Box2dMember::stepRate>);
b2FixtureProxy* b2Fixture::* memberFor(Box2dKey<Box2dMember::proxies>);
uint32 b2Contact::* memberFor(Box2dKey<Box2dMember::contactFlags>);

namespace {

template <Box2dMember name, class Owner>
auto& memberOf(Owner& owner) {
  return owner.*memberFor(Box2dKey<name>{});
}

struct ContactFlags : b2Contact {
  using b2Contact::e_touchingFlag;
};

b2ContactManager& contactManagerOf(b2World& world) {
  return const_cast<b2ContactManager&>(world.GetContactManager());
}

}  // namespace

int32_t islandIndexOf(const b2Body& body) { return memberOf<Box2dMember::islandIndex>(body); }
float centralInertiaOf(const b2Body& body) { return memberOf<Box2dMember::inertia>(body); }
b2Sweep& sweepOf(b2Body& body) { return memberOf<Box2dMember::sweep>(body); }
float& sleepTimeOf(b2Body& body) { return memberOf<Box2dMember::sleepTime>(body); }
float& lastStepRateOf(b2World& world) { return memberOf<Box2dMember::stepRate>(world); }

b2Contact* createContact(b2Fixture& a, b2Fixture& b) {
  b2ContactManager& manager = contactManagerOf(*a.GetBody()->GetWorld());
  const int32_t count = manager.m_contactCount;
  manager.AddPair(memberOf<Box2dMember::proxies>(a), memberOf<Box2dMember::proxies>(b));
  return manager.m_contactCount > count ? manager.m_contactList : nullptr;
}

void markTouching(b2Contact& contact) {
  memberOf<Box2dMember::contactFlags>(contact) |= ContactFlags::e_touchingFlag;
}

void findNewContacts(b2World& world) { contactManagerOf(world).FindNewContacts(); }

}  // namespace orrery
