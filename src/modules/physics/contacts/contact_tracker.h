#pragma once

#include <deque>

#include "modules/physics/contacts/contact_table.h"
#include "modules/physics/rigid.h"

namespace orrery {

/// The id by which a part is known in a touch.
uint32_t partyOf(const Part& part);

/// One place where two parts were seen to touch.
struct Sighting {
  Vec2 point{};
  /// From the first part to the second.
  Vec2 normal{};
  /// As a share of the tick. It is negative for an overlap that began unnoticed in the tick before.
  double time = 0;
  double impulse = 0;
};

enum class ContactState : uint8_t {
  none,
  /// It was first seen in this step.
  starting,
  /// It started in an earlier step, and has not been seen yet in this one.
  lasting,
  seenAgain,
};

/// Turns what each step saw touching into one start and one end for each pair. The solid parts of a rigid
/// count as one, and each sensor counts for itself. Since only what was seen matters, geometry can be rebuilt
/// under a touch without ending it.
class ContactTracker {
 public:
  void see(const Part& a, const Part& b, Sighting sighting);
  /// The short way for a touch that has started already; false for any other.
  bool seeAgain(uint32_t party, uint32_t otherParty) {
    TrackedContact* touch = touches_.find(keyOf(party, otherParty));
    if (touch == nullptr || touch->isNew) return false;
    touch->wasSeen = true;
    return true;
  }
  [[nodiscard]] ContactState stateOf(const Part& a, const Part& b);

  /// Queues the starts and ends of a step. A touch that was not seen is over if `wouldHaveSeen` one of its
  /// sides' entities.
  template <class WouldHaveSeen>
  void publish(WouldHaveSeen wouldHaveSeen) {
    for (TrackedContact& touch : touches_.slots()) {
      if (touch.start == nullptr) continue;
      const Contact& contact = touch.start->contact;
      const bool isOver = !std::exchange(touch.wasSeen, false) &&
                          (wouldHaveSeen(*contact.self) || wouldHaveSeen(*contact.other));
      if (isOver || std::exchange(touch.isNew, false)) (isOver ? ended_ : started_).push_back(touch.key);
    }
    enqueue(ended_, false);
    enqueue(started_, true);
  }

  /// Takes the next queued event as one side hears it: the ends, and then the starts in the order of impact.
  bool next(const World& world, Contact& out);

  /// What touches now, so that a restored game neither starts it again nor misses its end.
  [[nodiscard]] Value save();
  Status load(World& world, const Value& saved);

 private:
  struct Event {
    uint64_t key = 0;
    Contact contact{};
    bool isOneSided = false;
    bool isHalfDelivered = false;
  };

  static uint64_t keyOf(uint32_t a, uint32_t b) { return uint64_t{std::min(a, b)} << 32 | std::max(a, b); }
  /// Uses up the keys.
  void enqueue(std::vector<uint64_t>& keys, bool areStarts);

  ContactTable touches_;
  std::vector<uint64_t> ended_;
  std::vector<uint64_t> started_;
  std::deque<Event> ends_;
  std::deque<Event> starts_;
};

}  // namespace orrery
