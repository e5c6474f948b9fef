#include "core/base/text_ref.h"

#include "core/base/number_text.h"

namespace orrery {

std::string_view TextRef::view() const {
  if (const auto* text = object<std::string>(Kind::string)) return *text;
  if (const auto* text = object<std::string_view>(Kind::view)) return *text;
  return reinterpret_cast<const char*>(word_);
}

void TextPiece::appendTo(std::string& out) const {
  if (const auto* number = text_.object<double>(TextRef::Kind::number)) {
    out += formatNumber(*number);
  } else {
    out += text_.view();
  }
}

}  // namespace orrery
