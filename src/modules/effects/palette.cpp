#include "modules/effects/palette.h"

namespace orrery {
namespace {

/// A field's colours are always "#rrggbb" or "#rrggbbaa". This runs for each sprite in each frame, for which
/// `parseColor` is too slow.
Color canonicalColor(std::string_view text) {
  const auto digit = [&](size_t at) { return (text[at] & 15) + (text[at] >> 6) * 9; };
  const auto byte = [&](size_t at) {
    return static_cast<uint8_t>(at + 1 < text.size() ? digit(at) * 16 + digit(at + 1) : 255);
  };
  return {byte(1), byte(3), byte(5), byte(7)};
}

}  // namespace

void listPaletteSwaps(const Row& row, std::vector<uint32_t>& swaps) {
  const auto& palette = row.as<Palette>();
  const auto from = palette.from.items();
  const auto to = palette.to.items();
  const auto share = static_cast<int>(std::lround(palette.amount * 256));
  const auto mixed = [share](int start, int end) {
    return static_cast<uint8_t>((start * (256 - share) + end * share + 128) >> 8);
  };
  for (size_t i = 0; share > 0 && i < std::min(from.size(), to.size()); i++) {
    const Color old = canonicalColor(from[i].string());
    Color goal = canonicalColor(to[i].string());
    // A fade to "transparent" must not pass through black.
    if (goal.a == 0) goal = {old.r, old.g, old.b, 0};
    swaps.push_back(std::bit_cast<uint32_t>(old));
    swaps.push_back(std::bit_cast<uint32_t>(
        Color{mixed(old.r, goal.r), mixed(old.g, goal.g), mixed(old.b, goal.b), mixed(255, goal.a)}));
  }
}

std::vector<uint32_t> paletteSwapsOf(const World& world, const Node& entity) {
  std::vector<uint32_t> swaps;
  if (const Row* row = world.row<Palette>(entity); row != nullptr && !row->is(Row::disabled))
    listPaletteSwaps(*row, swaps);
  return swaps;
}

}  // namespace orrery
