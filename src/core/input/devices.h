#pragma once

#include <array>
#include <vector>

#include "core/base/geometry.h"
#include "core/input/codes.h"
#include "core/schema/archive.h"

namespace orrery {

/// The mouse's number as a pointer. Lower numbers are touches.
inline constexpr uint32_t mousePointer = channels::touchCount;

/// A mouse button or a finger that went down or up.
struct PointerEvent {
  uint32_t pointer = mousePointer;
  uint32_t button = codes::firstMouseButton;
  Vec2 position{};
  bool isDown = false;
  /// The browser or system cancelled the pointer, so this is no click.
  bool isCancelled = false;
};

/// The values of the channels in the current tick, and the state of each code that follows from them.
class Devices {
 public:
  void beginTick();
  /// Sets a channel, and returns whether any code may have changed.
  bool apply(uint32_t channel, Vec2 value);
  /// A turn of the wheel acts as a tap: its codes are down until this is called.
  void restWheel() { now_[channels::wheel] = {}; }

  /// From 0 to 1.
  [[nodiscard]] double valueOf(uint32_t code, double deadZone) const;
  /// The position of the mouse or the first finger, whichever moved last.
  [[nodiscard]] Vec2 pointer() const { return pointer_; }
  [[nodiscard]] Vec2 positionOf(uint32_t pointer) const;
  /// Whether the finger, or the mouse's left button, is down.
  [[nodiscard]] bool isDown(uint32_t pointer) const;
  /// Whether it points at anything: a finger that is down, or a mouse that is over the game.
  [[nodiscard]] bool isPresent(uint32_t pointer) const;
  [[nodiscard]] Vec2 scrolled() const { return scrolled_; }
  /// Whether the mouse is over the game, or a finger is down.
  [[nodiscard]] bool isPointing() const { return fingerCount_ > 0 || isPresent(mousePointer); }
  void carry(Archive& archive) {
    archive(pointerEvents, now_, pointer_, scrolled_, firstFinger_, fingerCount_);
  }

  /// Of this tick, in order.
  std::vector<PointerEvent> pointerEvents;

 private:
  static constexpr uint32_t noFinger = channels::touchCount;

  [[nodiscard]] double padValue(uint32_t pad, uint32_t control, double deadZone) const;
  void applyContact(uint32_t touch, Vec2 value);

  std::array<Vec2, channels::count> now_{};
  Vec2 pointer_;
  Vec2 scrolled_;
  /// The touch that stands in for the mouse: one that began while there was no other.
  uint32_t firstFinger_ = noFinger;
  uint32_t fingerCount_ = 0;
};

}  // namespace orrery
