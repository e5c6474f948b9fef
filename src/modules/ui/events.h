#pragma once

// What the player did to a widget. These are the only part of the interface's input that enters the
// simulation.

#include "core/engine/engine.h"
#include "modules/ui/widgets.h"

namespace orrery::ui {

enum class Use : uint8_t { focus, click, change, submit, close, drop };
/// Recordings hold these names, in the order of Use.
inline constexpr std::string_view useNames = "focus click change submit close drop";

struct Event {
  Use use = Use::focus;
  Id widget = Id::none;
  /// For `change`, the new value. For `drop`, the Slot that the item comes from.
  Value value{};
  /// Who did it; 0 in a game with one player.
  uint32_t player = 0;

  static Result<Event> read(const Value& list);
  /// As [use, widget, value], and then the player if there is one.
  [[nodiscard]] Value write() const;
};

/// The events that wait for the next tick, as keys do.
class Events {
 public:
  Status receive(const Value& event);
  Status receiveFrom(uint32_t player, const Value& event);
  void apply(Engine& engine);

  [[nodiscard]] Value save() const;
  Status load(const Value& saved);

  std::vector<Event> waiting;
  /// Whose event is being applied.
  uint32_t acting = 0;
};

/// Whether the event changes only its player's own volume, language, display or keys. Online, that stays on
/// their machine.
bool isPersonal(const World& world, const Event& event);
void applyPersonal(World& world, const Event& event);

/// A Toggle's, Slider's, Choice's, Tabs' or TextField's value, or that of its Setting.
Value valueOf(const World& world, const Node& widget);
/// A Choice's options, or those of its Setting.
Value optionsOf(const World& world, const Node& choice);
/// The value as the widget would hold it, or a failure that says why it cannot.
Result<Value> parseValue(const World& world, const Node& widget, const Value& value);

}  // namespace orrery::ui
