#pragma once

#include "core/render/brush.h"
#include "modules/ui/text/markup.h"

namespace orrery::ui {

/// The colours that text is drawn in.
struct Ink {
  Color color = white;
  Color outline = transparent;
  double outlineWidth = 0;
};

/// A web font or a bitmap font, at one size.
struct Font {
  std::string family = "sans-serif";
  AssetId file = AssetId::none;
  /// Used in place of the other two.
  AssetId bitmap = AssetId::none;
  /// 0 is a bitmap font's own.
  double size = 16;
  /// Multiplies the size. For a bitmap font it is rounded, to keep the pixels even.
  double scale = 1;
  /// A multiple of the size, or of a bitmap font's own line height.
  double lineHeight = 1.25;
  bool bold = false;
  bool italic = false;

  bool operator==(const Font&) const = default;
  /// The font to measure and draw with: its size is in pixels, and its scale 1.
  [[nodiscard]] Font with(const Assets& assets, const SpanStyle& style) const;
  [[nodiscard]] double widthOf(const Assets& assets, std::string_view text) const;
  /// Of a line.
  [[nodiscard]] double height(const Assets& assets) const;
  /// Draws text that runs one way. `toScreen` has its origin at the left end, in the middle of the line.
  void draw(const Assets& assets, const Brush& brush, std::string_view text, const Matrix& toScreen,
            const Ink& ink, bool isRightToLeft, bool isUnderlined) const;
};

}  // namespace orrery::ui
