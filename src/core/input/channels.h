#pragma once

#include <cstdint>

/// All input is a pair of numbers on a channel. Recordings hold these numbers, so they never change, and the
/// gaps are room to grow.
namespace orrery::channels {

/// The channels below this are keys and mouse buttons, in the order of codes.cpp. Each is (1, 0) while it is
/// down, and (0, 1) if the press was cancelled rather than released.
inline constexpr uint32_t keyCount = 256;
/// Where the mouse or pen is on the screen.
inline constexpr uint32_t mouse = 256;
/// Pixels scrolled. Its values add up, while on any other channel a value replaces the last.
inline constexpr uint32_t wheel = 257;
/// 1 while the mouse is over the game.
inline constexpr uint32_t hover = 258;

/// Each touch has two channels: its contact, which is like a button, and then its position.
inline constexpr uint32_t firstTouch = 272;
inline constexpr uint32_t touchCount = 10;

/// Each gamepad has a range of channels. It starts with the buttons, valued 0 to 1, in the web's standard
/// order.
inline constexpr uint32_t firstPad = 320;
inline constexpr uint32_t padCount = 4;
inline constexpr uint32_t perPad = 32;
inline constexpr uint32_t padButtonCount = 17;
/// The offset of the left stick in a gamepad's range. The right stick follows.
inline constexpr uint32_t stick = 24;
inline constexpr uint32_t connection = 31;

inline constexpr uint32_t count = firstPad + padCount * perPad;

}  // namespace orrery::channels
