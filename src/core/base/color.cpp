#include "core/base/color.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"

namespace orrery {
namespace {

/// The named colours of CSS Color Level 4.
constexpr std::string_view namedColors =
    " aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc"
    " bisque#ffe4c4 black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a"
    " burlywood#deb887 cadetblue#5f9ea0 chartreuse#7fff00 chocolate#d2691e coral#ff7f50"
    " cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c cyan#00ffff darkblue#00008b darkcyan#008b8b"
    " darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkgrey#a9a9a9 darkkhaki#bdb76b"
    " darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00 darkorchid#9932cc darkred#8b0000"
    " darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b darkslategray#2f4f4f darkslategrey#2f4f4f"
    " darkturquoise#00ced1 darkviolet#9400d3 deeppink#ff1493 deepskyblue#00bfff dimgray#696969"
    " dimgrey#696969 dodgerblue#1e90ff firebrick#b22222 floralwhite#fffaf0 forestgreen#228b22"
    " fuchsia#ff00ff gainsboro#dcdcdc ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080"
    " green#008000 greenyellow#adff2f grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c"
    " indigo#4b0082 ivory#fffff0 khaki#f0e68c lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00"
    " lemonchiffon#fffacd lightblue#add8e6 lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2"
    " lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3 lightpink#ffb6c1 lightsalmon#ffa07a"
    " lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899 lightslategrey#778899"
    " lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6 magenta#ff00ff"
    " maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3 mediumpurple#9370db"
    " mediumseagreen#3cb371 mediumslateblue#7b68ee mediumspringgreen#00fa9a mediumturquoise#48d1cc"
    " mediumvioletred#c71585 midnightblue#191970 mintcream#f5fffa mistyrose#ffe4e1 moccasin#ffe4b5"
    " navajowhite#ffdead navy#000080 oldlace#fdf5e6 olive#808000 olivedrab#6b8e23 orange#ffa500"
    " orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa palegreen#98fb98 paleturquoise#afeeee"
    " palevioletred#db7093 papayawhip#ffefd5 peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd"
    " powderblue#b0e0e6 purple#800080 rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1"
    " saddlebrown#8b4513 salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee sienna#a0522d"
    " silver#c0c0c0 skyblue#87ceeb slateblue#6a5acd slategray#708090 slategrey#708090 snow#fffafa"
    " springgreen#00ff7f steelblue#4682b4 tan#d2b48c teal#008080 thistle#d8bfd8 tomato#ff6347"
    " turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff whitesmoke#f5f5f5 yellow#ffff00"
    " yellowgreen#9acd32";

constexpr std::string_view hexDigits = "0123456789abcdef";

std::optional<Color> parseHex(std::string_view digits) {
  const size_t size = digits.size();
  if (size != 3 && size != 4 && size != 6 && size != 8) return {};
  const size_t width = size > 4 ? 2 : 1;
  std::array<uint8_t, 4> channels{0, 0, 0, 255};
  for (size_t i = 0; i < size / width; ++i) {
    const size_t high = hexDigits.find(digits[i * width]);
    const size_t low = hexDigits.find(digits[i * width + width - 1]);
    if (high == std::string_view::npos || low == std::string_view::npos) return {};
    channels[i] = static_cast<uint8_t>(high * 16 + low);
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

uint8_t toByte(double fraction) {
  return static_cast<uint8_t>(std::lround(std::clamp(fraction, 0.0, 1.0) * 255));
}

Color fromHsl(const std::array<double, 4>& parts) {
  const double hue = (parts[0] - std::floor(parts[0])) * 12;
  const double lightness = std::clamp(parts[2], 0.0, 1.0);
  const double reach = std::clamp(parts[1], 0.0, 1.0) * std::min(lightness, 1 - lightness);
  const auto channel = [&](double offset) {
    const double sector = std::fmod(offset + hue, 12);
    return toByte(lightness - reach * std::clamp(std::min(sector - 3, 9 - sector), -1.0, 1.0));
  };
  return {channel(0), channel(8), channel(4), toByte(parts[3])};
}

std::optional<Color> parseFunction(std::string_view name, std::string_view arguments) {
  const bool hsl = name == "hsl" || name == "hsla";
  if (!hsl && name != "rgb" && name != "rgba") return {};
  const std::array<double, 4> full =
      hsl ? std::array{360.0, 100.0, 100.0, 1.0} : std::array{255.0, 255.0, 255.0, 1.0};
  const auto words = split(arguments, " ,/");
  if (words.size() != 3 && words.size() != 4) return {};
  std::array<double, 4> parts{0, 0, 0, 1};
  for (size_t i = 0; i < words.size(); ++i) {
    std::string_view word = words[i];
    const bool percent = word.ends_with('%');
    if (percent) word.remove_suffix(1);
    if (hsl && i == 0 && word.ends_with("deg")) word.remove_suffix(3);
    const auto number = parseNumber(word);
    if (!number) return {};
    parts[i] = *number / (percent ? 100 : full[i]);
  }
  if (hsl) return fromHsl(parts);
  return Color{toByte(parts[0]), toByte(parts[1]), toByte(parts[2]), toByte(parts[3])};
}

}  // namespace

std::optional<Color> parseColor(std::string_view text) {
  const std::string lowered = lowerCase(trimmed(text));
  const std::string_view color = lowered;
  if (color.starts_with('#')) return parseHex(color.substr(1));
  if (color == "transparent") return transparent;
  if (const size_t open = color.find('('); open != std::string_view::npos && color.ends_with(')')) {
    return parseFunction(color.substr(0, open), color.substr(open + 1, color.size() - open - 2));
  }
  if (color.find('#') != std::string_view::npos) return {};
  const size_t named = namedColors.find(concat(" ", color, "#"));
  if (named == std::string_view::npos) return {};
  return parseHex(namedColors.substr(named + color.size() + 2, 6));
}

std::string formatColor(Color color) {
  std::string text = "#";
  for (const uint8_t channel : {color.r, color.g, color.b, color.a}) {
    text += hexDigits[channel >> 4];
    text += hexDigits[channel & 15];
  }
  if (color.a == 255) text.resize(7);
  return text;
}

}  // namespace orrery
