#pragma once

#include <span>
#include <string>

#include "core/base/result.h"
#include "core/input/channels.h"

/// A code is anything that can be pressed. The codes of keys and mouse buttons equal their channels. The
/// others are derived from channels, and their numbers are never stored.
namespace orrery::codes {

/// ShiftLeft, ShiftRight, ControlLeft and so on, through Alt and Meta.
inline constexpr uint32_t firstModifierKey = 15;
/// Left, middle, right, back and forward.
inline constexpr uint32_t firstMouseButton = 67;
inline constexpr uint32_t mouseButtonCount = 5;
/// Never down.
inline constexpr uint32_t none = channels::keyCount - 1;

/// Shift, Control, Alt and Meta, of either side.
inline constexpr uint32_t firstModifier = channels::keyCount;
/// Left, right, up and down, as for each stick.
inline constexpr uint32_t firstWheel = firstModifier + 4;
/// A range of codes for any gamepad, and then one for each gamepad: its buttons, and the directions of two
/// sticks.
inline constexpr uint32_t firstPad = firstWheel + 4;
inline constexpr uint32_t perPad = channels::padButtonCount + 8;

// These have no names.
inline constexpr uint32_t firstTouch = firstPad + (channels::padCount + 1) * perPad;
inline constexpr uint32_t firstConnection = firstTouch + channels::touchCount;
inline constexpr uint32_t count = firstConnection + channels::padCount;

constexpr bool isModifierKey(uint32_t code) { return code - firstModifierKey < 8; }
constexpr bool isModifier(uint32_t code) { return code - firstModifier < 4; }
constexpr bool isMouseButton(uint32_t code) { return code - firstMouseButton < mouseButtonCount; }
constexpr bool isOfPad(uint32_t code) { return code >= firstPad && code < firstTouch; }
/// The gamepad's number, from 1; 0 unless the code names one particular gamepad.
constexpr uint32_t padOf(uint32_t code) { return isOfPad(code) ? (code - firstPad) / perPad : 0; }

/// The code for any pad, in place of one pad's own.
constexpr uint32_t onAnyPad(uint32_t code) { return code - padOf(code) * perPad; }

/// In place of a pad's number: the keyboard, the mouse and fingers.
inline constexpr uint32_t noPad = channels::padCount + 1;

/// The code as it applies to one gamepad alone. Pad 0 stands for all devices.
constexpr uint32_t onPad(uint32_t code, uint32_t pad) {
  if (pad == noPad) return isOfPad(code) ? none : code;
  if (pad == 0 || padOf(code) == pad) return code;
  return isOfPad(code) && padOf(code) == 0 ? code + pad * perPad : none;
}

/// The names, indexed by code. An unassigned code has an empty name.
std::span<const std::string> names();
Result<uint32_t> named(std::string_view name);

}  // namespace orrery::codes
