#include "modules/text/bitmap_font.h"

#include <algorithm>

#include "core/base/sorting.h"

namespace orrery {
namespace {

int64_t pairOf(const Kerning& kerning) {
  return int64_t{kerning.first} << 32 | static_cast<uint32_t>(kerning.second);
}

/// Of ASCII and Latin-1; any other is left as it is.
int32_t otherCase(int32_t code) {
  const int32_t lower = code | 0x20;
  const bool isLetter = (lower >= 'a' && lower <= 'z') || (lower >= 0xE0 && lower <= 0xFE && lower != 0xF7);
  return isLetter ? code ^ 0x20 : code;
}

}  // namespace

void BitmapFont::finish() {
  sortBy(glyphs, [](const Glyph& glyph) { return glyph.code; });
  sortBy(kernings, pairOf);
  space_ = find(' ') != nullptr ? *find(' ') : Glyph{.code = ' ', .advance = std::ceil(size / 3)};
  for (const Glyph& glyph : glyphs) {
    reach = std::max({reach, std::abs(glyph.offset.x) + glyph.source.width,
                      std::abs(glyph.offset.y) + glyph.source.height});
  }
}

const Glyph* BitmapFont::find(int32_t code) const {
  const auto found = std::ranges::lower_bound(glyphs, code, {}, &Glyph::code);
  return found != glyphs.end() && found->code == code ? &*found : nullptr;
}

const Glyph& BitmapFont::glyphFor(int32_t code) const {
  constexpr int32_t noBreakSpace = 0xA0;
  // Marks of direction, joiners and the like take no room.
  static constexpr Glyph nothing{};
  if ((code >= 0x200B && code <= 0x200F) || code == 0x2060 || code == 0xAD) return nothing;
  if (code == ' ' || code == '\t' || code == noBreakSpace) return space_;
  for (const int32_t candidate : {code, otherCase(code), missingCode, int32_t{'?'}}) {
    if (const Glyph* glyph = find(candidate)) return *glyph;
  }
  return space_;
}

double BitmapFont::kerning(int32_t first, int32_t second) const {
  const int64_t pair = pairOf({first, second});
  const auto found = std::ranges::lower_bound(kernings, pair, {}, pairOf);
  return found != kernings.end() && pairOf(*found) == pair ? found->amount : 0;
}

}  // namespace orrery
