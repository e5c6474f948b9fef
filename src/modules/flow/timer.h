#pragma once

#include "modules/flow/easing.h"
#include "modules/flow/track.h"

namespace orrery {

/// A timer or a tween: a list of steps, each a wait and then a change of some fields. A plain timer is one
/// step that changes nothing. Times are computed from the ticks since it began, never summed, so it cannot
/// drift.
class Timer {
 public:
  /// Parses a tween's options (see web/modules/flow/timers.ts) without changing the game. `replaced` is the
  /// timer that it will replace, if any.
  static Result<Timer> read(const World& world, const Node& owner, const Value& options,
                            const Timer* replaced);
  static Result<Timer> load(const World& world, const Value& saved);

  [[nodiscard]] Value save() const;
  void hash(Hasher& hasher) const;
  /// Writes the `from` values of its first step.
  void begin(World& world, const Node& owner);
  void advance(World& world, Node& owner, double ticks, double tickRate);

  [[nodiscard]] bool isDone() const { return done_ >= stepCount(); }
  /// Whether the text is its name, or one of its messages.
  [[nodiscard]] bool answersTo(std::string_view text) const;
  /// Visits each text that it answers to, perhaps twice.
  template <class Visit>
  void forEachText(Visit visit) const {
    visit(name);
    visit(message_);
    for (const Step& step : steps_) visit(step.message);
  }
  /// Empty if it sends none.
  [[nodiscard]] const std::string& firstMessage() const;
  [[nodiscard]] bool hasRun() const { return elapsedTicks_ > 0; }
  /// Seconds until its current play ends.
  [[nodiscard]] double remaining(double tickRate) const;
  /// Seconds for one play, there and back.
  [[nodiscard]] double period() const { return steps_.back().end * (yoyo_ ? 2 : 1); }

  double serial = 0;
  /// The serial of the state that owns it, if one does.
  double state = 0;
  std::string name;
  bool paused = false;
  bool realTime = false;
  /// Finished or cancelled, and only holding its place in its owner's list.
  bool hasEnded = false;

 private:
  struct Step {
    double delay = 0;
    double duration = 0;
    /// Seconds from the start of the first step.
    double end = 0;
    Easing easing;
    std::string message;
    std::vector<Track> tracks;
  };

  /// Reads everything but the tracks, which have different forms in a save and in an author's options.
  Status readTimes(const Value& options, std::span<const Value> steps);
  static Status readTracks(const World& world, const Node& owner, const Value& options, const Timer* replaced,
                           Step& step);
  /// The value that this timer will return the track's field to, if it was given only a `from` for that
  /// field.
  [[nodiscard]] const Track::Parts* usualValueOf(const Track& track) const;
  /// The number of steps over all plays; infinite if it repeats for ever.
  [[nodiscard]] double stepCount() const;
  void rewindLaterSteps(World& world, const Node& owner);
  void send(World& world, const Node& owner, const std::string& message) const;

  std::vector<Step> steps_;
  /// A wait before the first play only.
  double delay_ = 0;
  /// Plays after the first; -1 is for ever.
  double repeat_ = 0;
  bool yoyo_ = false;
  bool destroys_ = false;
  std::string message_;
  /// A list that is empty or holds the message's data, since the data itself may be null.
  Value data_;
  double elapsedTicks_ = 0;
  /// Steps finished, over all plays.
  double done_ = 0;
};

}  // namespace orrery
