#include "physics/touches.h"

#include "base/sorting.h"
#include "world/saved.h"

namespace orrery {

uint32_t partyOf(const Part& part) {
  return static_cast<uint32_t>((part.surface.sensor ? part.entity : part.rigid->entity)->id);
}

void Touches::see(const Part& a, const Part& b, Vec2 point, Vec2 normal, double impulse) {
  if (partyOf(a) > partyOf(b)) return see(b, a, point, -normal, impulse);
  Touch& touch = touches_.add(keyOf(partyOf(a), partyOf(b)));
  touch.wasSeen = true;
  if (!touch.isNew) return;
  auto& [contact, hardest] = *touch.start;
  contact.impulse += impulse;
  if (impulse <= hardest) return;
  hardest = impulse;
  contact = {.isSensor = a.surface.sensor || b.surface.sensor,
             .self = Pin(a.rigid->entity),
             .collider = Pin(a.entity),
             .other = Pin(b.rigid->entity),
             .otherCollider = Pin(b.entity),
             .point = point,
             .normal = normal,
             .impulse = contact.impulse};
}

void Touches::enqueue(std::vector<uint64_t>& keys, bool areStarts) {
  sortBy(keys, std::identity());
  for (const uint64_t key : keys) {
    Contact& queued =
        (areStarts ? starts_ : ends_).emplace_back(Event{key, touches_.find(key)->start->contact}).contact;
    queued.isStart = areStarts;
    if (areStarts) continue;
    queued.impulse = 0;
    touches_.erase(key);
  }
  keys.clear();
}

bool Touches::next(Contact& out) {
  // Ends come first, so that a hook which remembers what it stands on is left with the new ground.
  while (!ends_.empty() || !starts_.empty()) {
    std::deque<Event>& queue = ends_.empty() ? starts_ : ends_;
    Event& event = queue.front();
    out = event.contact;
    if (event.isHalfDelivered) {
      std::swap(out.self, out.other);
      std::swap(out.collider, out.otherCollider);
      out.normal = -out.normal;
      queue.pop_front();
    } else if (!out.isStart || (out.collider->enabled && out.otherCollider->enabled)) {
      event.isHalfDelivered = true;
    } else {
      touches_.erase(event.key);
      queue.pop_front();
      continue;
    }
    // No negative zeros: they would surprise whoever compares a normal.
    out.normal += Vec2{};
    if (out.self->alive()) return true;
  }
  return false;
}

Value Touches::save() {
  Value saved = Value::array();
  const auto id = [](const Pin& node) { return Value(static_cast<uint32_t>(node->id)); };
  std::vector<uint64_t> keys;
  for (const Touch& touch : touches_.slots()) {
    if (touch.start != nullptr) keys.push_back(touch.key);
  }
  sortBy(keys, std::identity());
  for (const uint64_t key : keys) {
    const Contact& contact = touches_.find(key)->start->contact;
    saved.push(
        Value::array({key >> 32, key & UINT32_MAX, id(contact.self), id(contact.collider), id(contact.other),
                      id(contact.otherCollider), contact.isSensor, contact.point, contact.normal}));
  }
  return saved;
}

Status Touches::load(World& world, const Value& saved) {
  for (const Value& entry : saved.items()) {
    const auto parts = entry.items();
    if (parts.size() != 9) return damaged(entry, "A contact");
    const auto party = [&](size_t index) { return uint64_t{static_cast<uint32_t>(savedId(parts[index]))}; };
    Touch& touch = touches_.add(party(0) << 32 | party(1));
    Contact& contact = touch.start->contact;
    size_t index = 2;
    for (Pin* side : {&contact.self, &contact.collider, &contact.other, &contact.otherCollider}) {
      ORRERY_ASSIGN(Node * entity, nodeOrGhost(world, parts[index++]));
      if (!entity->is(NodeKind::entity)) return damaged(entry, "A contact");
      *side = Pin(entity);
    }
    contact.isSensor = parts[6].boolean();
    contact.point = parts[7].vector();
    contact.normal = parts[8].vector();
    touch.isNew = false;
  }
  return {};
}

}  // namespace orrery
