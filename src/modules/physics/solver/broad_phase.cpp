// Takes the place of Box2D's b2_broad_phase.cpp and b2_contact_manager.cpp, which find the pairs of fixtures
// that are near each other and keep a contact for each. Box2D's own would list every pair of overlapping
// boxes before asking whether the two can collide.

#include "modules/physics/solver/broad_phase.h"

#include <box2d/box2d.h>

#include "modules/physics/proxy_forest.h"

namespace orrery {
namespace {

struct Pairs {
  ProxyForest forest;
  /// The proxies that may have new neighbours.
  std::vector<int32_t> moved;
  Filter nextFilter;
  /// Oldest first, with a null for each that was destroyed since the last step. Each has its index in the
  /// place of its `m_prev`.
  std::vector<b2Contact*> contacts;
  /// Only saves allocations.
  std::vector<int32_t> found;
};

/// The flag of a contact that is on the world's list. Box2D passes over that list at least three times in a
/// step, but needs it only for times of impact, so contacts between ordinary dynamic bodies are left off.
constexpr uint32_t isListed = 0x100;

b2Contact* asPointer(size_t index) { return std::bit_cast<b2Contact*>(index); }

}  // namespace
}  // namespace orrery

// NOLINTBEGIN(readability-identifier-naming, readability-make-member-function-const): Box2D declares these

// Box2D's class has no member for the Pairs, so they take the place of its buffer. This hands them out.
template <>
void b2BroadPhase::Query(orrery::Pairs** callback, const b2AABB& /*aabb*/) const {
  *callback = reinterpret_cast<orrery::Pairs*>(m_pairBuffer);
}

namespace orrery {
namespace {

Pairs& pairsOf(const b2BroadPhase& broadPhase) {
  Pairs* pairs = nullptr;
  broadPhase.Query(&pairs, {});
  return *pairs;
}

}  // namespace

void setNextFilter(b2World& world, const Filter& filter) {
  pairsOf(world.GetContactManager().m_broadPhase).nextFilter = filter;
}

std::vector<b2Contact*> contactsIn(const b2World& world) {
  std::vector<b2Contact*> contacts = pairsOf(world.GetContactManager().m_broadPhase).contacts;
  std::erase(contacts, nullptr);
  return contacts;
}

}  // namespace orrery

using orrery::pairsOf;

b2BroadPhase::b2BroadPhase() : m_pairBuffer(reinterpret_cast<b2Pair*>(new orrery::Pairs)) {}
b2BroadPhase::~b2BroadPhase() { delete &pairsOf(*this); }

int32 b2BroadPhase::CreateProxy(const b2AABB& aabb, void* userData) {
  orrery::Pairs& pairs = pairsOf(*this);
  return pairs.moved.emplace_back(pairs.forest.insert(pairs.nextFilter, aabb, userData));
}

void b2BroadPhase::DestroyProxy(int32 proxyId) {
  std::erase(pairsOf(*this).moved, proxyId);
  pairsOf(*this).forest.remove(proxyId);
}

void b2BroadPhase::MoveProxy(int32 proxyId, const b2AABB& aabb, const b2Vec2& displacement) {
  if (pairsOf(*this).forest.move(proxyId, aabb, displacement)) TouchProxy(proxyId);
}

void b2BroadPhase::TouchProxy(int32 proxyId) { pairsOf(*this).moved.push_back(proxyId); }

b2ContactManager::b2ContactManager()
    : m_contactList(nullptr),
      m_contactCount(0),
      m_contactFilter(nullptr),
      m_contactListener(nullptr),
      m_allocator(nullptr) {}

void b2ContactManager::FindNewContacts() {
  auto& [forest, moved, nextFilter, contacts, found] = pairsOf(m_broadPhase);
  for (const int32 proxy : moved) {
    const orrery::Filter& filter = forest.filterOf(proxy);
    found.clear();
    forest.find(forest[proxy].fatBounds, &filter, filter.meets, found);
    for (const int32 other : found) {
      // Of two that have moved, the higher finds the lower.
      if (other < proxy || !forest[other].wasMoved)
        AddPair(forest[std::min(proxy, other)].owner, forest[std::max(proxy, other)].owner);
    }
  }
  for (const int32 proxy : moved) forest[proxy].wasMoved = false;
  moved.clear();
}

void b2ContactManager::AddPair(void* proxyUserDataA, void* proxyUserDataB) {
  // No fixture here is a chain, so each has one proxy.
  b2Fixture* a = static_cast<b2FixtureProxy*>(proxyUserDataA)->fixture;
  b2Fixture* b = static_cast<b2FixtureProxy*>(proxyUserDataB)->fixture;
  if (a->m_body == b->m_body) return;
  // The ground may have thousands of contacts, so the list of a dynamic body is searched.
  const auto [own, other] = b->m_body->m_type == b2_dynamicBody ? std::pair(b, a) : std::pair(a, b);
  for (const b2ContactEdge* edge = own->m_body->m_contactList; edge != nullptr; edge = edge->next) {
    if (edge->other != other->m_body) continue;
    const b2Contact& known = *edge->contact;
    if ((known.m_fixtureA == a && known.m_fixtureB == b) || (known.m_fixtureA == b && known.m_fixtureB == a))
      return;
  }
  const std::array wereBullets{a->m_body->IsBullet(), b->m_body->IsBullet()};
  if (!b->m_body->ShouldCollide(a->m_body) || !m_contactFilter->ShouldCollide(a, b)) return;
  b2Contact* contact = b2Contact::Create(a, 0, b, 0, m_allocator);
  if (contact == nullptr) return;

  auto& contacts = pairsOf(m_broadPhase).contacts;
  contact->m_prev = orrery::asPointer(contacts.size());
  contacts.push_back(contact);
  ++m_contactCount;
  const auto link = [&](b2ContactEdge& edge, b2Body* body, b2Body* otherBody) {
    edge = {otherBody, contact, nullptr, body->m_contactList};
    if (edge.next != nullptr) edge.next->prev = &edge;
    body->m_contactList = &edge;
  };
  link(contact->m_nodeA, contact->m_fixtureA->m_body, contact->m_fixtureB->m_body);
  link(contact->m_nodeB, contact->m_fixtureB->m_body, contact->m_fixtureA->m_body);

  const auto list = [&](b2Contact& each) {
    if ((each.m_flags & orrery::isListed) == 0) each.m_next = std::exchange(m_contactList, &each);
    each.m_flags |= orrery::isListed;
  };
  // The filter may have made a bullet of either.
  for (const b2Fixture* side : {a, b}) {
    if (side->m_body->IsBullet() == wereBullets[side == a ? 0 : 1]) continue;
    for (b2ContactEdge* edge = side->m_body->m_contactList; edge != nullptr; edge = edge->next)
      list(*edge->contact);
  }
  list(*contact);
}

void b2ContactManager::Destroy(b2Contact* c) {
  pairsOf(m_broadPhase).contacts[std::bit_cast<size_t>(c->m_prev)] = nullptr;
  --m_contactCount;
  const auto unlink = [](const b2ContactEdge& edge, b2Body* body) {
    (edge.prev != nullptr ? edge.prev->next : body->m_contactList) = edge.next;
    if (edge.next != nullptr) edge.next->prev = edge.prev;
  };
  unlink(c->m_nodeA, c->m_fixtureA->m_body);
  unlink(c->m_nodeB, c->m_fixtureB->m_body);
  b2Contact::Destroy(c, m_allocator);
}

/// Begins a step. It works out the points of each contact that is awake, drops those whose boxes have parted,
/// and makes the world's list anew.
void b2ContactManager::Collide() {
  auto& [forest, moved, nextFilter, contacts, found] = pairsOf(m_broadPhase);
  const auto isActive = [](const b2Body& body) { return body.IsAwake() && body.m_type != b2_staticBody; };
  const auto isOrdinary = [](const b2Body& body) {
    return body.m_type == b2_dynamicBody && !body.IsBullet();
  };
  m_contactList = nullptr;
  size_t kept = 0;
  for (b2Contact* contact : contacts) {
    if (contact == nullptr) continue;
    const b2Fixture& a = *contact->m_fixtureA;
    const b2Fixture& b = *contact->m_fixtureB;
    const bool isAwake = isActive(*a.m_body) || isActive(*b.m_body);
    // A new joint may forbid it.
    if (((contact->m_flags & b2Contact::e_filterFlag) != 0 && !b.m_body->ShouldCollide(a.m_body)) ||
        (isAwake &&
         !b2TestOverlap(forest[a.m_proxies->proxyId].fatBounds, forest[b.m_proxies->proxyId].fatBounds))) {
      Destroy(contact);
      continue;
    }
    contact->m_flags &= b2Contact::e_touchingFlag | b2Contact::e_enabledFlag;
    contact->m_toiCount = 0;
    contact->m_prev = orrery::asPointer(kept);
    contacts[kept++] = contact;
    if (isAwake) contact->Update(m_contactListener);
    if (isOrdinary(*a.m_body) && isOrdinary(*b.m_body)) continue;
    contact->m_next = std::exchange(m_contactList, contact);
    contact->m_flags |= orrery::isListed;
  }
  contacts.resize(kept);
}

// NOLINTEND(readability-identifier-naming, readability-make-member-function-const)
