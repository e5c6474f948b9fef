#pragma once

#include "core/engine/engine.h"
#include "modules/ui/widgets.h"

namespace orrery::ui {

/// The player's choices. They are neither hashed nor saved: the host stores them, and a recording has those
/// that it began with. Volumes and bindings live in their own parts of the engine, and this lays the player's
/// over them.
class Settings {
 public:
  explicit Settings(Engine& engine) : engine_(engine) {}

  /// Adds settings of the game's own, all or none.
  Status define(const Value& specs);
  /// As {default, min, max, step, options, label}, with those that it has; null for an unknown name.
  [[nodiscard]] Value describe(std::string_view name) const;
  [[nodiscard]] Value ownNames() const;

  [[nodiscard]] Result<Value> get(std::string_view name) const;
  /// Everything gets the message `settingChanged`.
  Status set(std::string_view name, const Value& value);
  /// Goes back to the game's values for the settings whose names start with `prefix`.
  void reset(std::string_view prefix);
  /// Binds an action to what is pressed next, and keeps that.
  Status rebind(const KeyBinding& widget, bool isByTouch);
  /// Stops waiting for a press once the widget that asked for it is out of the player's reach.
  void endStrayRebinding();

  /// Before set-up: takes what the player chose on earlier visits, and the languages that the browser asks
  /// for.
  void adopt(Value stored, Value locales);
  /// After set-up: lays the player's volumes and bindings over those that the game began with.
  void applyStored();
  /// In each tick: does the same for actions that have been bound since, and keeps those that the player has
  /// rebound.
  void followBindings();
  /// What `adopt` needs in order to give another game the same settings.
  [[nodiscard]] Value chosen() const;
  [[nodiscard]] std::string language() const;

  /// Online, the game's own settings may decide what happens, so all players have the same. These begin as
  /// this player's, and are not stored.
  void share();
  [[nodiscard]] bool isShared(std::string_view name) const;
  void carry(Archive& archive);

  /// For the host to store, as [name, value], where null removes one.
  Value changes;

 private:
  [[nodiscard]] Result<Value> parse(std::string_view name, const Value& value) const;
  [[nodiscard]] Status unknown(std::string_view name) const;
  void apply(std::string_view name, const Value& value);
  void keep(std::string_view name, const Value& value);
  void announce(std::string_view name, const Value& value);
  void setShared(std::string_view name, const Value& value);
  /// Online a hook runs on every machine, but may change only the settings of the player whom it answers.
  [[nodiscard]] bool isOwnDoing() const;

  Engine& engine_;
  Value own_ = Value::object();
  Value stored_ = Value::object();
  /// The game's own volumes and bindings, where the player's have replaced them.
  Value replaced_ = Value::object();
  Value locales_;
  /// The action that the player was last asked to rebind.
  std::string rebinding_;
  bool isKeepingRebinding_ = false;
  uint32_t bindingRevision_ = 0;
};

}  // namespace orrery::ui
