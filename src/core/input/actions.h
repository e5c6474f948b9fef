#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/input/codes.h"
#include "core/input/signal.h"
#include "core/schema/value.h"

namespace orrery {

/// One way to work an action: a code, or a chord of several that are all down.
struct Binding {
  std::vector<uint32_t> codes{};
  // A bit for each of an action's signals.
  uint8_t complete = 0;
  /// It was completed as a part of a longer chord, and counts for nothing until it is let go.
  uint8_t masked = 0;

  /// From "KeyS" or "Control+KeyS".
  static Result<Binding> parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool has(uint32_t code) const;
};

struct Action {
  std::string name{};
  std::vector<Binding> bindings{};
  /// As all devices work it, and then as each pad alone does.
  std::array<Signal, channels::padCount + 1> signals{};
};

/// Named actions, in the order in which they were first bound.
class Actions {
 public:
  /// Takes {action: [bindings]}, replacing what those actions were bound to. All or nothing.
  Status bind(const Value& actions);
  /// What `bind` takes.
  [[nodiscard]] Value toValue() const;
  /// Its place in `list`, or the size of that.
  [[nodiscard]] size_t indexOf(std::string_view name) const;
  /// Follows a change of the codes, or of the bindings.
  void update(std::span<const Signal> codeSignals);

  std::vector<Action> list;

 private:
  [[nodiscard]] bool isPartOfChord(const Binding& part, std::span<const Signal> codeSignals,
                                   uint32_t pad) const;
};

}  // namespace orrery
