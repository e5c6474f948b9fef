#include "modules/text/text_estimate.h"

#include <array>

#include "modules/text/line_breaks.h"

namespace orrery {
namespace {

/// The character widths of Helvetica and Arial, for ASCII from the space on, in hundredths of the font size.
constexpr std::array<uint8_t, 95> asciiAdvances{
    28, 28, 36, 56, 56, 89, 67, 19, 33,  33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 28, 28, 58, 58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78,
    67, 78, 72, 67, 61, 72, 67, 94, 67,  67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28, 56,
    56, 22, 22, 50, 22, 83, 56, 56, 56,  56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58};
constexpr double usualAdvance = 0.6;
constexpr double boldWidening = 1.08;

/// As a share of the size.
double advanceOf(int32_t code, bool isMonospace) {
  const bool isCombining =
      (code >= 0x300 && code < 0x370) || code == 0x200D || (code >= 0xFE00 && code < 0xFE10);
  if (isCombining || code < ' ') return 0;
  // From here on most are East Asian scripts and emoji, which fill a square.
  if (code >= 0x2600) return 1;
  return isMonospace || code > '~' ? usualAdvance : asciiAdvances[code - ' '] / 100.0;
}

}  // namespace

Rect estimateBox(const Text& text) {
  const bool isMonospace = lowerCase(text.font).find("mono") != std::string::npos;
  const double size = text.size * (text.bold && !isMonospace ? boldWidening : 1);
  const double limit = text.width > 0 ? text.width : INFINITY;
  double widest = 0;
  double lines = 0;
  for (Lines rest(text.text, limit); rest.hasMore(); lines++) {
    const Line line = rest.take([&](int32_t code) { return advanceOf(code, isMonospace) * size; });
    widest = std::max(widest, line.fullWidth);
  }
  const Vec2 block{std::min(widest, limit), lines * text.size * text.lineHeight};
  // Both enums count halves.
  return {-block.x * static_cast<int>(text.align) / 2, -block.y * static_cast<int>(text.baseline) / 2,
          block.x, block.y};
}

}  // namespace orrery
