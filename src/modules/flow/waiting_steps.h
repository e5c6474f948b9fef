#pragma once

#include <set>

#include "modules/flow/sequence_step.h"

namespace orrery {

/// Finds the sequences that wait for a message or for a module, without a look at any other timer. It may
/// also list some that have moved on, so it is only a cache, and is neither hashed nor saved.
class WaitingSteps {
 public:
  struct Entry {
    /// The digest of a step's kind and text.
    uint64_t key = 0;
    /// The node at which a message is awaited.
    Id listener = Id::none;
    double serial = 0;
    Id owner = Id::none;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  /// Does nothing for a step of a kind that does not wait.
  void add(const SequenceStep& step, Id owner, double serial);
  void remove(const Entry& entry) { entries_.erase(entry); }
  void clear() { entries_.clear(); }
  /// One entry for each sequence, oldest first. With no `listener`, those of all listeners.
  [[nodiscard]] std::vector<Entry> find(SequenceStep::Kind kind, std::string_view text,
                                        Id listener = Id::none) const;
  /// Drops the entries of sequences that have ended, once there may be many.
  void tidy(const World& world, bool (*isLiving)(const World& world, const Entry& entry));

 private:
  std::set<Entry> entries_;
  size_t keptByTidy_ = 0;
};

}  // namespace orrery
