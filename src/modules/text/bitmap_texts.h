#pragma once

#include "core/render/brush.h"
#include "modules/text/bitmap_font.h"
#include "modules/text/text.h"

namespace orrery {

/// The box of its lines, in the entity's space.
Rect boxOf(const BitmapText& text, const BitmapFont& font);
/// The bounds of all that its glyphs may cover.
Rect boundsOf(const BitmapText& text, const BitmapFont& font);

/// Each glyph is a quad, so text shares runs with sprites.
void drawBitmapText(const Brush& brush, const BitmapText& text, const BitmapFont& font,
                    const Matrix& toScreen);

}  // namespace orrery
