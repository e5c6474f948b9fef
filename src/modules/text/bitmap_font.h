#pragma once

#include "core/scene/assets.h"
#include "modules/text/unicode.h"

namespace orrery {

struct Glyph {
  /// A Unicode code point.
  int32_t code = 0;
  AssetId image = AssetId::none;
  Rect source{};
  /// From the pen, at the top of the line, to the top left of `source`.
  Vec2 offset{};
  double advance = 0;
};

struct Kerning {
  int32_t first = 0;
  int32_t second = 0;
  double amount = 0;
};

class BitmapFont final : public Asset {
 public:
  /// BMFont's code for the glyph that replaces missing characters.
  static constexpr int32_t missingCode = -1;

  [[nodiscard]] size_t kind() const override { return typeKey<BitmapFont>; }
  [[nodiscard]] std::optional<Frame> frame(int32_t /*index*/, double /*time*/) const override { return {}; }

  /// Call it once the members are filled, and before any look-up.
  void finish();
  /// If the font lacks the character, falls back on the other case, then its glyph for missing ones, "?" and
  /// a space.
  [[nodiscard]] const Glyph& glyphFor(int32_t code) const;
  [[nodiscard]] double kerning(int32_t first, int32_t second) const;

  double size = 0;
  double lineHeight = 0;
  /// The furthest that any glyph reaches from its pen.
  double reach = 0;
  std::vector<Glyph> glyphs;
  std::vector<Kerning> kernings;

 private:
  [[nodiscard]] const Glyph* find(int32_t code) const;

  Glyph space_;
};

}  // namespace orrery
