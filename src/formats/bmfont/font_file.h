#pragma once

#include "core/content/sources.h"
#include "modules/text/bitmap_font.h"

namespace orrery {

/// Reads BMFont's text, XML or JSON, or a grid's JSON. It gives null while `sources` is waiting. An `image`
/// stands in for the one that a font of one page names.
Result<std::shared_ptr<BitmapFont>> readBitmapFont(const std::string& path, std::string_view image,
                                                   Sources& sources);

}  // namespace orrery
