#pragma once

#include "modules/flow/timer.h"

namespace orrery {

/// A step of a sequence, with the steps inside it. It does not change as the sequence runs.
struct SequenceStep {
  /// A `list` runs its children in order. A `custom` step is of a module's `StepKind`.
  enum class Kind : uint8_t { wait, tween, send, until, play, all, list, custom };

  /// The most levels of `all` and of branches.
  static constexpr int maxDepth = 32;
  static constexpr size_t maxCount = 100'000;

  /// Checks an author's steps and finds the nodes that they name, without changing the game.
  static Result<SequenceStep> read(World& world, Node& owner, const Value& steps);
  /// Takes the steps that it uses off the front of `saved`.
  static Result<SequenceStep> load(const World& world, std::span<const Value>& saved, int depth = 0);
  /// Adds itself and then its descendants to a flat list, so that nesting adds nothing to a save's depth.
  void save(Value& list) const;

  /// The seconds that it is known to take. Waiting for a message, a clip or a module counts as none.
  [[nodiscard]] double length() const;
  /// Whether it waits for something other than time.
  [[nodiscard]] bool mayBlock() const;

  Kind kind = Kind::list;
  /// A message, a clip or the key of a `StepKind`.
  std::string text{};
  /// Of a wait.
  double seconds = 0;
  /// None stands for the sequence's owner.
  std::optional<Id> target{};
  /// A message's data, the options for a clip, or a module's data.
  std::optional<Value> data{};
  std::shared_ptr<const Timer> tween{};
  std::vector<SequenceStep> children{};
};

}  // namespace orrery
