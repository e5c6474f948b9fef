#include "modules/text/text.h"

namespace orrery {
namespace {

/// A font in the wrong field would only draw nothing, or draw in another font.
Status refuseEndings(const Value& value, const ValueSource& source, std::string_view endings) {
  for (const std::string_view ending : split(endings, " ")) {
    if (!lowerCase(value.string()).ends_with(ending)) continue;
    return failAt({std::string(source.file), value.position}, Code::invalidValue, source.owner, ": ",
                  value.describe(),
                  " cannot go in this field. Text.font takes a family, Text.fontFile a web font's file, and "
                  "BitmapText.font a BMFont file or the JSON of a grid.");
  }
  return {};
}

}  // namespace

Status checkFamily(const Value& value, const ValueSource& source) {
  return refuseEndings(value, source, ".ttf .otf .woff .woff2 .fnt .json .xml .png");
}

Status checkWebFont(const Value& value, const ValueSource& source) {
  return refuseEndings(value, source, ".fnt .json .xml .png");
}

Status checkBitmapFont(const Value& value, const ValueSource& source) {
  return refuseEndings(value, source, ".ttf .otf .woff .woff2 .png");
}

}  // namespace orrery
