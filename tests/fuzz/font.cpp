#include "formats/bmfont/font_file.h"
#include "modules/text/bitmap_texts.h"

using namespace orrery;

/// The input is a bitmap font in any format, then after a form feed a text to set in it. Its image is
/// "a.png".
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto parts = split(std::string_view(reinterpret_cast<const char*>(data), size), "\f");
  if (parts.empty()) return 0;
  AssetPaths paths;
  Assets assets(paths);
  const AssetId image = paths.intern("a.png");
  assets.set(image, std::make_shared<Image>(image, Vec2{40, 24}));
  Sources sources(assets);
  sources.supply("a.fnt", std::string(parts[0]));
  const auto font = readBitmapFont("a.fnt", "", sources);
  if (!font || *font == nullptr) return 0;
  for (const double width : {0.0, 12.0})
    std::ignore = boundsOf(BitmapText{.text = std::string(parts.back()), .width = width}, **font);
  return 0;
}
