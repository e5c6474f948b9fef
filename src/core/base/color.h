#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace orrery {

/// Straight (not premultiplied) sRGB, in the byte order of a canvas's pixels.
struct Color {
  uint8_t r = 0;
  uint8_t g = 0;
  uint8_t b = 0;
  uint8_t a = 255;

  friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color white{255, 255, 255, 255};
inline constexpr Color transparent{0, 0, 0, 0};

/// Reads CSS notation: #rgb, #rgba, #rrggbb, #rrggbbaa, rgb(), rgba(), hsl(), hsla() and the colour names.
std::optional<Color> parseColor(std::string_view text);

/// "#rrggbb", or "#rrggbbaa" unless opaque.
std::string formatColor(Color color);

}  // namespace orrery
