#pragma once

#include <cstdint>

namespace orrery {

/// How to make a restyled copy of a rectangle of an image: what the renderer writes and the compositor reads.
/// It is followed by `swaps` pairs of colours, each an old one and its replacement. Colours are the bytes
/// red, green, blue and alpha, and are applied in this order: swaps, tint, fill, outline.
struct ImageLook {
  uint32_t image = 0;
  int32_t x = 0, y = 0, width = 0, height = 0;
  uint32_t tint = 0xffffffff;
  uint32_t fill = 0;
  uint32_t outline = 0;
  /// The outline's width, in sixteenths of a pixel.
  int32_t sixteenths = 0;
  /// Whether the outline's edge is antialiased.
  uint32_t smooth = 0;
  uint32_t swaps = 0;

  /// The copy is larger than the rectangle by this on every side.
  [[nodiscard]] int margin() const { return (sixteenths + 15) / 16; }
};

/// Quads show the copy in slot n as the image `firstLookImage + n`.
inline constexpr uint32_t firstLookImage = 1 << 23;

}  // namespace orrery
