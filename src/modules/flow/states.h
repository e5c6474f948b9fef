#pragma once

#include "core/scene/screens.h"
#include "core/world/systems.h"

namespace orrery {

class Engine;

/// The saved state of the state machine.
struct States {
  /// The states from the bottom up, as {name, serial, params}. A pushed state also records what it covered:
  /// {shown, awake, seen}.
  Value stack{};
  /// Changes that have yet to be made: {kind, name, value}.
  Value waiting{};
};

template <>
inline constexpr auto describe<States> = Description{
    "States", "",
    fields(field<&States::stack>("stack", "").readOnly(), field<&States::waiting>("waiting", "").readOnly()),
    "", true};

/// Each is called on the state at the top of the stack.
enum class StateHook : uint8_t { enter, update, leave, pause, resume, onMessage };
inline constexpr std::string_view stateHookNames = "enter update leave pause resume onMessage";

/// Switches systems, scenes and the screen as states are entered and left. It holds only the definitions,
/// which are content; the rest is in `States`.
class StateMachine {
 public:
  /// The most states on the stack and waiting, counted together.
  static constexpr size_t maxStates = 1000;

  explicit StateMachine(Engine& engine);
  StateMachine(const StateMachine&) = delete;
  StateMachine& operator=(const StateMachine&) = delete;

  /// `definition` is {systems, screen, freezes}, all by name, so that they may be made later.
  Status define(std::string_view name, Value definition);
  /// `kind` is "go", "push" or "pop", `value` the parameters or the result, and `options` those of a fade.
  Status request(std::string_view kind, std::string_view name, Value value, const Value& options,
                 bool startsCovered);

  /// Fails if a restored save has a state that this game lacks.
  [[nodiscard]] Status afterRestore() const;

  [[nodiscard]] std::span<Value> stack() const;
  /// The serial of the top state; 0 if there is none.
  [[nodiscard]] double currentSerial() const;
  [[nodiscard]] bool hasWaiting() const;
  /// Whether a change is waiting and no fade delays it.
  [[nodiscard]] bool isDue() const;
  /// Continues the current change or, if `mayBegin`, starts the next that is due. Returns the hook to call
  /// before calling this again, or none when it is done.
  std::optional<StateHook> advance(bool mayBegin);
  /// What `pop` was given, during `resume`.
  [[nodiscard]] const Value& result() const { return result_; }

 private:
  [[nodiscard]] Status check(std::string_view name) const;
  [[nodiscard]] Result<Node*> findShown(std::string_view name) const;
  [[nodiscard]] bool names(const Value& definition, const Node& system) const;
  [[nodiscard]] bool isSwitched(const Node& system) const;
  [[nodiscard]] bool freezes(const Value& entry) const;
  void enter(const Value& change);
  void leave(bool isPop);
  [[nodiscard]] bool isOwnScreen(const Value& definition, const Node& shown) const;
  void show(const Node* target);

  World& world_;
  Systems& systems_;
  Screens& screens_;
  Value definitions_;
  // These last only while a change is being made.
  Value change_;
  bool hasToldTop_ = false;
  Value result_;
};

}  // namespace orrery
