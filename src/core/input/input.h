#pragma once

#include <bitset>

#include "core/base/hasher.h"
#include "core/input/actions.h"
#include "core/input/devices.h"

namespace orrery {

class World;

/// The state of devices and actions, which changes only at the start of a tick.
class Input {
 public:
  /// The one way in, for devices and scripts alike. It waits for the next tick.
  Status receive(uint32_t channel, Vec2 value);
  /// For what was held before the game came to be in this state: it is down at once, and was never pressed.
  Status hold(World& world, uint32_t channel, Vec2 value);
  /// What a channel will hold once all that is waiting has been applied.
  [[nodiscard]] Vec2 latest(uint32_t channel) const { return latest_[channel]; }
  /// Applies what has been waiting, in order, so that even a press and a release between two ticks are both
  /// seen.
  void beginTick(World& world);

  /// The number of the action of that name, else of the code, as one pad or (0) all devices work it. It holds
  /// until `load`.
  [[nodiscard]] Result<uint32_t> signalNamed(std::string_view name, uint32_t pad = 0) const;
  [[nodiscard]] const Signal& signal(uint32_t number) const;
  [[nodiscard]] const Devices& devices() const { return devices_; }

  Status bind(const Value& actions);
  [[nodiscard]] Value bindings() const { return actions_.toValue(); }
  /// Whether the game would act on this code now, so that the page should not. While Control or Meta is held,
  /// only a chord counts.
  [[nodiscard]] bool claims(uint32_t code, bool isShortcut) const;
  /// Has the next press bound as {action, index, cancel} says, in place of being acted on. Null stops that.
  Status rebind(const Value& request);
  /// The action that waits for a press, if any.
  [[nodiscard]] std::string_view rebinding() const { return request_["action"].string(); }

  [[nodiscard]] double deadZone() const { return deadZone_; }
  Status setDeadZone(const Value& share);

  /// Bindings and the dead zone are the player's, so only a `rebind` that waits is hashed.
  void hash(Hasher& hasher) const { request_.hash(hasher); }
  [[nodiscard]] Value save() const;
  /// Lets go of all keys. Of the saved bindings it takes only the actions that this game lacks.
  Status load(const Value& saved);
  /// What the devices hold, as [channel, value] each, and then what is waiting, as [channel, value, true]. It
  /// belongs to the player, so only a script's is saved.
  [[nodiscard]] Value saveHeld() const;
  /// Only what was waiting counts as pressed or released in the next tick.
  Status loadHeld(World& world, const Value& saved);

 private:
  struct Event {
    uint32_t channel;
    Vec2 value;
  };

  void refresh(World& world);
  void capture(World& world, uint32_t code, bool isDown);
  [[nodiscard]] Status unknownAction(std::string_view name, bool orCode) const;

  std::vector<Event> waiting_;
  std::array<Vec2, channels::count> latest_{};
  /// The same, as of the last tick.
  std::array<Vec2, channels::count> applied_{};
  Devices devices_;
  std::array<Signal, codes::count> codes_{};
  /// Down on the device, even if swallowed.
  std::bitset<codes::count> held_;
  /// Pressed for `rebind`, and so kept from the game until they are let go.
  std::bitset<codes::count> swallowed_;
  Actions actions_;
  Value request_;
  double deadZone_ = 0.2;
  /// The last tick may have left edges behind.
  bool hasEdges_ = false;
  bool hasNewSettings_ = false;
};

}  // namespace orrery
