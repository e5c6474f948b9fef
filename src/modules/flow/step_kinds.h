#pragma once

// How another module adds a kind of step to sequences.

#include <optional>

#include "core/world/world.h"

namespace orrery {

struct ParsedStep {
  /// What the module needs to carry out the step. It is hashed and saved.
  Value data;
  /// These point into the given step. Each is a list of steps, or null for none.
  std::vector<const Value*> branches;
};

/// An extension: a kind of step that waits until its module finishes it.
struct StepKind {
  /// A step that has this key is of this kind.
  std::string_view key;
  /// `path` names the step in errors, as in "steps[2].all[0]".
  Result<ParsedStep> (*parse)(World& world, const Value& step, const std::string& path);
};

/// A step of a module's kind that has begun, and waits for that module to finish it.
struct OpenStep {
  Node* owner = nullptr;
  const Value* data = nullptr;
  /// That of its sequence.
  double serial = 0;
  /// False while its sequence is paused, its owner inactive or its state covered. A pause of the game does
  /// not count.
  bool isRunning = false;
  /// Rises with the time at which it opened, and is kept by a save.
  double order = 0;
};

/// Oldest first. They are valid until the world changes.
std::vector<OpenStep> openSteps(const World& world, std::string_view key);

/// At the next `Stage::timers` the sequence goes on with that branch, and then with its next steps. While
/// the game is paused it goes as far as it can with no time passing.
void finishStep(World& world, const OpenStep& step, std::optional<size_t> branch);

}  // namespace orrery
