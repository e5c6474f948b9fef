#include "modules/text/bitmap_texts.h"

#include "core/base/around.h"
#include "modules/text/line_breaks.h"

namespace orrery {
namespace {

/// Breaks text into lines and places them, in the font's own pixels.
class Typesetter {
 public:
  Typesetter(const BitmapText& text, const BitmapFont& font)
      : scale(text.size > 0 ? text.size / font.size : 1), text_(text), font_(font) {}

  /// Calls `visit(line, pen)` with the top left of each.
  template <class Visit>
  void forEachLine(Visit visit) const {
    int count = 0;
    if (text_.baseline != TextBaseline::top) {
      for (Lines rest = lines(); rest.hasMore(); count++) nextLine(rest);
    }
    // Both enums count in halves: 0 is the start, 1 the middle and 2 the end. Whole pixels keep a pixel font
    // sharp.
    const double step = font_.lineHeight * text_.lineHeight;
    const double top =
        -std::floor(((count - 1) * step + font_.lineHeight) * static_cast<int>(text_.baseline) / 2);
    int number = 0;
    for (Lines rest = lines(); rest.hasMore(); number++) {
      const Line line = nextLine(rest);
      visit(line, Vec2{-std::floor(line.width * static_cast<int>(text_.align) / 2), top + number * step});
    }
  }

  /// The spacing between two glyphs. The first glyph of a line has no `before`.
  [[nodiscard]] double gap(const Glyph* before, const Glyph& glyph) const {
    return before != nullptr ? font_.kerning(before->code, glyph.code) + text_.letterSpacing / scale : 0;
  }

  const double scale;

 private:
  [[nodiscard]] Lines lines() const {
    return {text_.text, text_.width > 0 ? text_.width / scale + 1e-6 : INFINITY};
  }

  Line nextLine(Lines& rest) const {
    const Glyph* before = nullptr;
    return rest.take([&](int32_t code) {
      const Glyph& glyph = font_.glyphFor(code);
      return gap(std::exchange(before, &glyph), glyph) + glyph.advance;
    });
  }

  const BitmapText& text_;
  const BitmapFont& font_;
};

}  // namespace

Rect boxOf(const BitmapText& text, const BitmapFont& font) {
  const Typesetter setter(text, font);
  std::optional<Rect> all;
  setter.forEachLine([&](const Line& line, Vec2 pen) {
    const Rect box{pen.x + std::min(line.width, 0.0), pen.y, std::abs(line.width), font.lineHeight};
    all = around(all.value_or(box), box);
  });
  return Matrix{.a = setter.scale, .d = setter.scale}.bounds(all.value_or(Rect{}));
}

Rect boundsOf(const BitmapText& text, const BitmapFont& font) {
  const Typesetter setter(text, font);
  const double reach = font.reach;
  Rect all;
  setter.forEachLine([&](const Line& line, Vec2 pen) {
    const double left = pen.x + std::min(line.width, 0.0);
    all = around(all, {left - reach, pen.y - reach, std::abs(line.width) + 2 * reach, 2 * reach});
  });
  return Matrix{.a = setter.scale, .d = setter.scale}.bounds(all);
}

void drawBitmapText(const Brush& brush, const BitmapText& text, const BitmapFont& font,
                    const Matrix& toScreen) {
  const Typesetter setter(text, font);
  const Matrix placed = brush.target.anchored(toScreen) * Matrix{.a = setter.scale, .d = setter.scale};
  const Brush styled = brush.with(text.opacity, text.blend);
  const auto answer = bidiLevelsIn(text.text);
  const std::vector<uint32_t> levels(answer.begin(), answer.end());
  setter.forEachLine([&](Line line, Vec2 pen) {
    std::string reordered;
    if (!levels.empty())
      line.text = reordered =
          visualText(line.text, std::span(levels).subspan(line.text.data() - text.text.data()));
    for (const Glyph* before = nullptr; !line.text.empty();) {
      const Glyph& glyph = font.glyphFor(takeCodePoint(line.text));
      pen.x += setter.gap(std::exchange(before, &glyph), glyph);
      const Rect box{pen.x + glyph.offset.x, pen.y + glyph.offset.y, glyph.source.width, glyph.source.height};
      styled.drawImage(static_cast<uint32_t>(glyph.image), glyph.source, placed * Matrix::of(box), text.color,
                       Edges::anywhere);
      pen.x += glyph.advance;
    }
  });
}

}  // namespace orrery
