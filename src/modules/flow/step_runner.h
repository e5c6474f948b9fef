#pragma once

#include "modules/flow/sequence_step.h"

namespace orrery {

/// The progress of a step that has begun and not ended. Times are ticks since the sequence's play began.
struct StepProgress {
  /// The step's index among its parent's children.
  size_t place = 0;
  /// When it began or, once it is over, when it ended. For `all`, when the last of its ended children ended.
  double since = 0;
  /// Its message has come, or its module has finished it.
  bool isOver = false;
  /// False for a step that a skip has reached, and will carry out later.
  bool hasBegun = true;
  /// See `OpenStep`.
  double order = 0;
  /// The branch that its module has chosen, until that begins.
  std::optional<size_t> branch{};
  /// A tween's own copy, in a list of one.
  std::vector<Timer> tween{};
  /// Of its children that are under way.
  std::vector<StepProgress> inner{};
};

/// Moves the steps of one sequence on, once. Each step begins at the exact time at which the one before it
/// ended, even in the middle of a tick, so a sequence cannot drift.
struct StepRunner {
  enum class Mode : uint8_t {
    /// Time has passed, from `before` to `now`.
    tick,
    /// Only leaves the steps that are over, so that the next `until` hears the very next message. It sends
    /// nothing, so sequences cannot cause a storm of messages.
    listen,
    /// Ends every step that it can, and leaves what they do for `finishSkipped`.
    skip,
  };

  struct Skipped {
    double time;
    const SequenceStep* step;
    StepProgress progress;
  };

  [[nodiscard]] StepProgress open(const SequenceStep& step, size_t place, double since);
  /// The time at which the step ended, or none if it goes on.
  std::optional<double> run(const SequenceStep& step, StepProgress& progress);
  /// Carries out the skipped steps, in the order in which they would have ended.
  void finishSkipped();

  World& world;
  Node& owner;
  /// That of the sequence.
  double serial;
  /// Sent with messages that have no data of their own.
  const std::optional<Value>& data;
  Mode mode;
  double tickRate;
  double before;
  double now;
  std::vector<Skipped> skipped{};

 private:
  [[nodiscard]] Node* targetOf(const SequenceStep& step) const;
  void begin(const SequenceStep& step, StepProgress& progress);
  void send(const SequenceStep& step, const Node& target);
  std::optional<double> runList(const SequenceStep& step, StepProgress& progress);
  std::optional<double> runAll(const SequenceStep& step, StepProgress& progress);
  std::optional<double> runCustom(const SequenceStep& step, StepProgress& progress);
  std::optional<double> runPlain(const SequenceStep& step, StepProgress& progress);
};

}  // namespace orrery
