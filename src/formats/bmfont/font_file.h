#pragma once

#include "core/content/sources.h"
#include "modules/text/bitmap_font.h"

namespace orrery {

/// Reads BMFont's text, XML or JSON, or a grid's JSON. It gives null while `sources` is waiting.
Result<std::shared_ptr<BitmapFont>> readBitmapFont(const std::string& path, Sources& sources);

}  // namespace orrery
