#pragma once

#include <set>

#include "modules/flow/timer.h"

namespace orrery {

/// A node's timers and tweens, oldest first. The node has this component only while it has some. Finding,
/// adding and ending one take about the same time however many there are.
class Timers {
 public:
  /// What a search compares its text with.
  enum class By : uint8_t { name, nameOrMessage };

  [[nodiscard]] size_t size() const { return all_.size() - endedCount_; }
  /// It must have the highest serial so far. Pointers to the others are then stale.
  void add(Timer timer);
  /// Leaves fields as they are, and sends nothing.
  void end(Timer& timer);
  /// Frees the ended ones if that is worth it. Pointers to the others are then stale.
  void tidy();

  [[nodiscard]] Timer* withSerial(double serial);
  /// The oldest match among that state's timers whose serial is above `after`.
  [[nodiscard]] Timer* find(By by, double state, std::string_view text, double after = 0);
  /// Ends the unnamed timers that have run and have the same message as the newest.
  void endEarlier();
  void advance(World& world, Node& owner, double rate, double tickRate, double state);

  template <class Visit>
  void forEach(Visit visit) {
    for (Timer& timer : all_) {
      if (!timer.hasEnded) visit(timer);
    }
  }

  void hashState(Hasher& hasher) const;
  [[nodiscard]] Value saveState(const World& world) const;
  Status loadState(World& world, const Value& saved);

 private:
  /// The digest of a search, and the serial of a timer that it finds.
  using Index = std::set<std::pair<uint64_t, double>>;

  void setIndexed(const Timer& timer, bool isIndexed);

  /// In the order of their serials.
  std::vector<Timer> all_;
  size_t endedCount_ = 0;
  /// Empty until a search meets a long list, and from then on complete.
  Index index_;
  /// The messages that `endEarlier` has dealt with since timers last ran.
  Index swept_;
};

template <>
inline constexpr auto describe<Timers> = Description{"Timers", "", fields(), "", true};

/// Returns the new timer's serial. A named timer replaces the owner's earlier one of that name. With `steps`
/// it is a sequence.
Result<double> startTimer(World& world, Node& owner, double state, const Value& options,
                          const Value* steps = nullptr);

/// None if it has no timers.
Timers* timersOf(const World& world, const Node& owner);

/// Call it after ending some of the owner's timers.
void tidyTimers(World& world, const Node& owner);

/// Looks at each of the owner's timers.
void cancelTimers(World& world, const Node& owner, const std::function<bool(const Timer&)>& matches);

/// `rate` is the time scale. Of the timers that states own, only those of `state` run.
void updateTimers(World& world, double rate, double tickRate, double state);

}  // namespace orrery
