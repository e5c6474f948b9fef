#include "modules/ui/text/font.h"

#include "core/content/host.h"
#include "modules/text/bitmap_texts.h"
#include "modules/text/canvas_texts.h"
#include "modules/text/text_estimate.h"

namespace orrery::ui {
namespace {

Text asText(const Font& font, std::string_view text) {
  return {.text = std::string(text),
          .font = font.family,
          .size = font.size,
          .align = TextAlign::left,
          .bold = font.bold,
          .italic = font.italic,
          .fontFile = font.file};
}

double scaleOf(const Font& font, const BitmapFont& glyphs) {
  return font.size > 0 ? font.size / glyphs.size : 1;
}

}  // namespace

Font Font::with(const Assets& assets, const SpanStyle& style) const {
  Font styled = *this;
  if (const auto* glyphs = assets.find<BitmapFont>(bitmap); glyphs != nullptr && size == 0)
    styled.size = glyphs->size;
  const double factor = std::exchange(styled.scale, 1) * style.scale;
  styled.size *= bitmap != AssetId::none ? std::max(1.0, std::round(factor)) : factor;
  styled.bold |= style.bold;
  styled.italic |= style.italic;
  return styled;
}

double Font::widthOf(const Assets& assets, std::string_view text) const {
  if (text.empty()) return 0;
  if (bitmap == AssetId::none) {
    const Value measured = askHost({"width", text, family, assets.paths.path(file), size, bold, italic});
    return measured.isNumber() ? measured.number() : estimateBox(asText(*this, text)).width;
  }
  const auto* glyphs = assets.find<BitmapFont>(bitmap);
  if (glyphs == nullptr) return 0;
  double width = 0;
  for (const Glyph* before = nullptr; !text.empty();) {
    const Glyph& glyph = glyphs->glyphFor(takeCodePoint(text));
    width += glyph.advance + (before != nullptr ? glyphs->kerning(before->code, glyph.code) : 0);
    before = &glyph;
  }
  return width * scaleOf(*this, *glyphs);
}

double Font::height(const Assets& assets) const {
  const auto* glyphs = assets.find<BitmapFont>(bitmap);
  return lineHeight * (glyphs != nullptr ? glyphs->lineHeight * scaleOf(*this, *glyphs) : size);
}

void Font::draw(const Assets& assets, const Brush& brush, std::string_view text, const Matrix& toScreen,
                const Ink& ink, bool isRightToLeft, bool isUnderlined) const {
  if (bitmap == AssetId::none) {
    Text run = asText(*this, text);
    run.color = ink.color;
    run.stroke = ink.outline;
    run.strokeWidth = ink.outlineWidth;
    run.underline = isUnderlined;
    placeText(brush, run, toScreen,
              isRightToLeft ? commands::TextDirection::rightToLeft : commands::TextDirection::leftToRight);
  } else if (const auto* glyphs = assets.find<BitmapFont>(bitmap)) {
    // The mark gives punctuation at either end the direction of its run.
    const BitmapText run{.text = concat(isRightToLeft ? "\u200f" : "", text),
                         .size = size,
                         .color = ink.color,
                         .align = TextAlign::left};
    drawBitmapText(brush, run, *glyphs, toScreen);
  }
}

}  // namespace orrery::ui
