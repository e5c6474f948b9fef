#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/input/codes.h"
#include "core/input/signal.h"
#include "core/schema/archive.h"

namespace orrery {

/// One way to trigger an action: a code, or a chord of several codes that are all down.
struct Binding {
  std::vector<uint32_t> codes{};
  // Whether all its codes are down, with a bit for each of the action's signals.
  uint8_t complete = 0;
  /// Set if it was pressed as part of a longer chord. It is then ignored until it is released.
  uint8_t masked = 0;

  /// From "KeyS" or "Control+KeyS".
  static Result<Binding> parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool has(uint32_t code) const;
};

struct Action {
  std::string name{};
  std::vector<Binding> bindings{};
  /// The action's state over all devices, then for each gamepad alone, and then without gamepads.
  std::array<Signal, codes::noPad + 1> signals{};
  /// An action named as "P2 jump" holds one player's own keys for another: that player, and the other's
  /// index.
  uint32_t player = 0;
  size_t shared = 0;
};

/// Named actions, in the order in which they were first bound.
class Actions {
 public:
  /// Takes {action: [bindings]}, and replaces the bindings of those actions. A failure changes nothing.
  Status bind(const Value& actions);
  /// What `bind` takes.
  [[nodiscard]] Value toValue() const;
  /// The action's index in `list`, or the list's size if there is no such action.
  [[nodiscard]] size_t indexOf(std::string_view name) const;
  /// Updates the actions after the codes or the bindings have changed.
  void update(std::span<const Signal> codeSignals);
  /// Keeps the order of `list`, which numbers the signals that the simulation reads.
  void carry(Archive& archive);

  std::vector<Action> list;

 private:
  Action& require(const std::string& name);
  [[nodiscard]] bool isPartOfChord(const Binding& part, std::span<const Signal> codeSignals,
                                   uint32_t pad) const;
};

}  // namespace orrery
