#include "core/engine/module.h"
#include "formats/bmfont/font_file.h"

namespace orrery {
namespace {

/// Adds the font, and describes it as `BitmapFont` in the host.
Status addFont(Engine& engine, Read& read) {
  ORRERY_ASSIGN(const auto font, readBitmapFont(read.path, read.options["image"].string(), read.sources));
  if (font == nullptr) return {};
  Assets& assets = engine.assets;
  assets.set(assets.paths.intern(read.path), font);
  Value codes = Value::array();
  for (const Glyph& glyph : font->glyphs) {
    if (glyph.code >= 0) codes.push(glyph.code);
  }
  read.result = Value::object({{"size", font->size}, {"lineHeight", font->lineHeight}, {"codes", codes}});
  return {};
}

}  // namespace

void installBitmapFonts(Module& module) { module.reader("bitmap font", addFont); }

}  // namespace orrery
