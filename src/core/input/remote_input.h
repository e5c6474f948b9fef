#pragma once

#include <vector>

#include "core/input/devices.h"
#include "core/input/signal.h"

namespace orrery {

/// What one player holds in an online game: actions and codes by their signals' numbers, and a pointer. Their
/// devices and bindings stay on their own machine.
class RemoteInput {
 public:
  struct Held {
    uint32_t number = 0;
    Signal signal{};
  };

  // These take effect in `beginTick`, in order.
  void set(uint32_t number, Signal signal) { waiting_.push_back({number, signal}); }
  void point(Vec2 to, bool isThere) { next_ = {to, next_.scrolled, isThere}; }
  void scroll(Vec2 pixels) { next_.scrolled += pixels; }
  /// Lets go of everything, as for a player who has gone.
  void release();

  /// Adds its buttons' presses and releases to `events`, and returns whether the pointer did anything.
  bool beginTick(uint32_t pointer, std::vector<PointerEvent>& events);

  [[nodiscard]] Signal signal(uint32_t number) const;
  /// Those that are not at rest.
  [[nodiscard]] const std::vector<Held>& held() const { return held_; }

  struct Pointer {
    Vec2 position{};
    Vec2 scrolled{};
    bool isPresent = false;
  };
  [[nodiscard]] const Pointer& pointer() const { return pointer_; }

 private:
  std::vector<Held> held_, waiting_;
  Pointer pointer_, next_;
  bool isCancelled_ = false;
};

}  // namespace orrery
