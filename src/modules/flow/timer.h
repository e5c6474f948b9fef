#pragma once

#include "modules/flow/easing.h"
#include "modules/flow/track.h"

namespace orrery {

/// Plays steps, each a wait and then a movement of some fields. A plain timer is one step that moves nothing.
/// Its times are worked out from the ticks since it began, never added up, so it cannot drift.
class Timer {
 public:
  /// Takes a tween's options; see web/modules/flow/timers.ts. Changes nothing.
  /// `replaced` is the one whose place it will take, if any.
  static Result<Timer> read(const World& world, const Node& owner, const Value& options,
                            const Timer* replaced);
  static Result<Timer> load(const World& world, const Value& saved);

  [[nodiscard]] Value save() const;
  void hash(Hasher& hasher) const;
  /// Shows the values that its first step is told to start from.
  void begin(World& world, const Node& owner);
  void advance(World& world, Node& owner, double ticks, double tickRate);

  [[nodiscard]] bool isDone() const { return done_ >= stepCount(); }
  /// Whether that is its name, or one of its messages.
  [[nodiscard]] bool answersTo(std::string_view text) const;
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

  /// All but the tracks, which a save and an author give in different forms.
  Status readTimes(const Value& options, std::span<const Value> steps);
  static Status readTracks(const World& world, const Node& owner, const Value& options, const Timer* replaced,
                           Step& step);
  /// What it would return a track's field to, if it was given only a start for that.
  [[nodiscard]] const Track::Parts* usualValueOf(const Track& track) const;
  /// Over all plays; infinite if it repeats for ever.
  [[nodiscard]] double stepCount() const;
  void rewindLaterSteps(World& world, const Node& owner);
  void send(World& world, const Node& owner, const std::string& message) const;

  std::vector<Step> steps_;
  /// Before the first play only.
  double delay_ = 0;
  /// Plays after the first; -1 is for ever.
  double repeat_ = 0;
  bool yoyo_ = false;
  bool destroys_ = false;
  std::string message_;
  /// A list of nothing or of the data, since null may be sent.
  Value data_;
  double elapsedTicks_ = 0;
  /// Steps finished, over all plays.
  double done_ = 0;
};

}  // namespace orrery
