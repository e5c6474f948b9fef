#pragma once

// Where lines break: for Text as the host draws it, for its estimated box, and for BitmapText.

#include <optional>

#include "modules/text/bitmap_font.h"

namespace orrery {

enum class Break : uint8_t { none, allowed, required };

/// Whether a line may end at a character, which then takes no room.
constexpr Break breakAt(int32_t code) {
  if (code == '\n' || code == '\r') return Break::required;
  return code == ' ' ? Break::allowed : Break::none;
}

/// As `takeCodePoint`, but "\r\n" is one character.
inline int32_t takeCharacter(std::string_view& text) {
  if (text.starts_with("\r\n")) text.remove_prefix(1);
  return takeCodePoint(text);
}

/// The bytes of text, which is not empty, up to the next place where a line may break: a word with the spaces
/// after it, or without `wraps` a whole line. A required break is a piece of its own, with a negative length.
int32_t nextPiece(std::string_view text, bool wraps);

struct Line {
  /// Neither has the spaces at its end.
  std::string_view text;
  double width = 0;
  /// With those spaces, unless it was wrapped there.
  double fullWidth = 0;
};

/// Takes as much of `rest` as fits, breaking a word only if it is wider than a line. `rest` is none after the
/// last. `advance(code)` is called for each character from the line's start, and gives its width.
template <class Advance>
Line takeLine(std::optional<std::string_view>& rest, double limit, Advance advance) {
  const std::string_view all = rest.value_or("");
  Line line;
  Line toLastBreak;
  size_t wordStart = 0;
  double pen = 0;
  for (std::string_view left = all; !left.empty();) {
    const int32_t code = takeCharacter(left);
    const size_t end = all.size() - left.size();
    if (breakAt(code) == Break::required) {
      rest = left;
      return {line.text, line.width, pen};
    }
    pen += advance(code);
    if (breakAt(code) == Break::allowed) {
      toLastBreak = line;
      wordStart = end;
    } else if (pen > limit && !line.text.empty()) {
      rest = all.substr(toLastBreak.text.empty() ? line.text.size() : wordStart);
      return toLastBreak.text.empty() ? line : toLastBreak;
    } else {
      line = {all.substr(0, end), pen, pen};
    }
  }
  rest.reset();
  return {line.text, line.width, pen};
}

}  // namespace orrery
