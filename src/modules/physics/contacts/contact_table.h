#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/world/events.h"

namespace orrery {

struct TrackedContact {
  struct Start {
    /// The contact from the point of view of the side with the lower id.
    Contact contact{};
    /// The impulse and time of the sighting that gave its point and normal.
    double hardest = -1;
    double time = 0;
    /// The time of its first sighting.
    double earliest = 1;
    /// Set if the second side was not running when the start was delivered, so it gets no end either.
    bool isOneSided = false;
  };

  /// The ids of the two sides.
  uint64_t key = 0;
  /// None in an empty slot.
  std::unique_ptr<Start> start;
  bool isNew = true;
  bool wasSeen = false;
};

/// An open-addressing hash table of contacts. Each step looks up every contact, and a tree's cache misses
/// took a sixth of the time of a pile. Adding or erasing moves other entries.
class ContactTable {
 public:
  [[nodiscard]] TrackedContact* find(uint64_t key) {
    TrackedContact& slot = slots_[placeOf(key)];
    return slot.start != nullptr ? &slot : nullptr;
  }
  /// The entry with that key, which is added if it is missing.
  TrackedContact& add(uint64_t key);
  void erase(uint64_t key);
  /// All slots, in no order, including the empty ones.
  [[nodiscard]] std::span<TrackedContact> slots() { return slots_; }

 private:
  static constexpr size_t fewestSlots = 16;

  [[nodiscard]] size_t homeOf(uint64_t key) const {
    return static_cast<size_t>((key * 0x9E3779B97F4A7C15) >> 40) & (slots_.size() - 1);
  }
  [[nodiscard]] size_t after(size_t place) const { return (place + 1) & (slots_.size() - 1); }
  /// The slot that holds the key, or the one where it would go.
  [[nodiscard]] size_t placeOf(uint64_t key) const {
    size_t place = homeOf(key);
    while (slots_[place].start != nullptr && slots_[place].key != key) place = after(place);
    return place;
  }
  void resize(size_t slots);

  std::vector<TrackedContact> slots_ = std::vector<TrackedContact>(fewestSlots);
  size_t count_ = 0;
};

}  // namespace orrery
