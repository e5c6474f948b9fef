#include "core/base/diagnostics.h"

#include <array>

#include "core/base/text.h"

namespace orrery {

std::string_view codeName(Code code) {
#define ORRERY_NAME(name, text, doc) text,
  static constexpr std::array names{ORRERY_CODES(ORRERY_NAME)};
#undef ORRERY_NAME
  return names[static_cast<size_t>(code)];
}

std::string Diagnostic::message() const {
  std::string where = place.file;
  if (place.position.line != 0) {
    where += concat(where.empty() ? "line " : ":", place.position.line);
    if (place.position.column != 0) where += concat(":", place.position.column);
  }
  return where.empty() ? text : concat(where, ": ", text);
}

}  // namespace orrery
