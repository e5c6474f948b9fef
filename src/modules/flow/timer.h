#pragma once

#include "modules/flow/easing.h"
#include "modules/flow/track.h"

namespace orrery {

/// The least seconds that each play of something that repeats must take.
inline constexpr double shortestRepeat = 0.001;

/// Sends a message to where the timers of `owner` send theirs. Does nothing if `message` is empty.
void sendFromTimer(World& world, const Node& owner, const std::string& message, const Value* data);

/// What a timer runs in place of steps of its own. A sequence is one, and holds tweens in its turn.
class Routine {
 public:
  Routine() = default;
  Routine(const Routine&) = delete;
  Routine& operator=(const Routine&) = delete;

  virtual void advance(World& world, Node& owner, double serial, double ticks, double tickRate) = 0;
  virtual void skip(World& world, Node& owner, double serial, double tickRate) = 0;
  [[nodiscard]] virtual double remaining(double tickRate) const = 0;
  [[nodiscard]] virtual double progress(double tickRate) const = 0;
  /// Adds its members to those of its timer.
  virtual void save(Value& saved) const = 0;
  virtual void hash(Hasher& hasher) const = 0;

  /// Those that it sends, in the order written.
  std::vector<std::string> messages;
  bool hasRun = false;
  bool isDone = false;
  /// It must advance in the next tick, even if the game is paused.
  bool isDue = false;

 protected:
  ~Routine() = default;
};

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
  /// `values` are a routine's options, or what `save` gave.
  static Timer holding(std::shared_ptr<Routine> routine, const Value& values);

  [[nodiscard]] Value save() const;
  void hash(Hasher& hasher) const;
  /// Writes the `from` values of its first step.
  void begin(World& world, const Node& owner);
  /// As `begin`, some time after `read`: a field with only a `from` returns to the value that it has now.
  void beginLater(World& world, const Node& owner);
  void advance(World& world, Node& owner, double ticks, double tickRate);
  /// Makes the current play the last, and jumps to its end.
  void skip(World& world, Node& owner, double tickRate);

  [[nodiscard]] bool isDone() const { return routine != nullptr ? routine->isDone : done_ >= stepCount(); }
  /// Whether the text is its name, or one of its messages.
  [[nodiscard]] bool answersTo(std::string_view text) const;
  /// Visits each text that it answers to, perhaps twice.
  template <class Visit>
  void forEachText(Visit visit) const {
    visit(name);
    visit(message_);
    for (const Step& step : steps_) visit(step.message);
    if (routine != nullptr) std::ranges::for_each(routine->messages, visit);
  }
  /// Empty if it sends none.
  [[nodiscard]] const std::string& firstMessage() const;
  [[nodiscard]] bool hasRun() const { return routine != nullptr ? routine->hasRun : elapsedTicks_ > 0; }
  [[nodiscard]] double elapsedTicks() const { return elapsedTicks_; }
  /// Seconds until its current play ends.
  [[nodiscard]] double remaining(double tickRate) const;
  /// From 0 to 1 over its current play.
  [[nodiscard]] double progress(double tickRate) const;
  /// Seconds for a tween's delay and all its plays, or for one play if it repeats for ever.
  [[nodiscard]] double length() const { return delay_ + period() * (std::max(repeat_, 0.0) + 1); }

  double serial = 0;
  /// The serial of the state that owns it, if one does.
  double state = 0;
  std::string name;
  bool paused = false;
  bool realTime = false;
  /// Finished or cancelled, and only holding its place in its owner's list.
  bool hasEnded = false;
  std::shared_ptr<Routine> routine;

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
  /// Seconds for one play, there and back.
  [[nodiscard]] double period() const { return steps_.back().end * (yoyo_ ? 2 : 1); }
  [[nodiscard]] double playsDone() const;
  /// Counts a step as done, and sends what is due.
  void endStep(World& world, Node& owner, const Step& step);
  /// The number of steps over all plays; infinite if it repeats for ever.
  [[nodiscard]] double stepCount() const;
  void rewindLaterSteps(World& world, const Node& owner);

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
