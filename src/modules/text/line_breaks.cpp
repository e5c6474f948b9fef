#include "modules/text/line_breaks.h"

namespace orrery {

int32_t nextPiece(std::string_view text, bool wraps) {
  std::string_view left = text;
  const auto taken = [&] { return static_cast<int32_t>(text.size() - left.size()); };
  Break last = breakAt(takeCharacter(left));
  if (last == Break::required) return -taken();
  while (!left.empty()) {
    const int32_t length = taken();
    const Break next = breakAt(takeCharacter(left));
    if (next == Break::required || (wraps && last == Break::allowed && next == Break::none)) return length;
    last = next;
  }
  return taken();
}

}  // namespace orrery
