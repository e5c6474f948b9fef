#pragma once

#include "render/brush.h"
#include "scene/bitmap_font.h"
#include "scene/text.h"

namespace orrery {

/// Around its lines, in the entity's space.
Rect boxOf(const BitmapText& text, const BitmapFont& font);
/// Around all that its glyphs may cover.
Rect boundsOf(const BitmapText& text, const BitmapFont& font);

/// Each glyph is a quad, so text shares runs with sprites.
void drawBitmapText(const Brush& brush, const BitmapText& text, const BitmapFont& font,
                    const Matrix& toScreen);

}  // namespace orrery
