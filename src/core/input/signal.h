#pragma once

#include <cstdint>

namespace orrery {

/// The state of a code or an action in one tick.
struct Signal {
  static constexpr uint8_t down = 1;
  static constexpr uint8_t pressed = 2;
  static constexpr uint8_t released = 4;

  /// From 0 to 1.
  double value = 0;
  uint8_t state = 0;

  [[nodiscard]] bool isDown() const { return (state & down) != 0; }
  void set(bool nowDown, double nowValue) {
    value = nowValue;
    if (isDown() != nowDown) state = (state ^ down) | (nowDown ? pressed : released);
  }
  void forgetEdges() { state &= down; }
};

/// Two ways to work one thing. While either is held throughout the tick, the other's presses do not count.
inline Signal merged(Signal a, Signal b) {
  const bool isSteady = a.state == Signal::down || b.state == Signal::down;
  return {a.value > b.value ? a.value : b.value,
          isSteady ? Signal::down : static_cast<uint8_t>(a.state | b.state)};
}

}  // namespace orrery
