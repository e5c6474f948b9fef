#pragma once

// Where lines break, for BitmapText and for the estimated box of a Text.

#include <algorithm>
#include <cmath>
#include <optional>

#include "modules/text/unicode.h"

namespace orrery {

struct Line {
  /// Neither has the spaces at its end.
  std::string_view text;
  double width = 0;
  /// With those spaces, unless it was wrapped there.
  double fullWidth = 0;
};

/// Cuts a text into lines, breaking a word only if it is wider than one.
class Lines {
 public:
  /// `limit` is infinite for a text that does not wrap.
  Lines(std::string_view text, double limit) : text_(text), limit_(limit) {
    if (!std::isfinite(limit)) return;
    const auto breaks = lineBreaksIn(text);
    breaks_.assign(breaks.begin(), breaks.end());
  }

  [[nodiscard]] bool hasMore() const { return start_ <= text_.size(); }

  /// `advance(code)` is called for each character from the line's start, and gives its width.
  template <class Advance>
  Line take(Advance advance) {
    const size_t start = start_;
    Line line{text_.substr(start, 0)};
    Line toLastBreak;
    size_t lastBreak = 0;
    double pen = 0;
    for (std::string_view left = text_.substr(start); !left.empty();) {
      if (const size_t at = text_.size() - left.size(); std::ranges::binary_search(breaks_, at)) {
        toLastBreak = line;
        lastBreak = at;
      }
      if (left.starts_with("\r\n")) left.remove_prefix(1);
      const int32_t code = takeCodePoint(left);
      start_ = text_.size() - left.size();
      if (code == '\n' || code == '\r') return {line.text, line.width, pen};
      pen += advance(code);
      if (code == ' ') continue;
      if (pen > limit_ && !line.text.empty()) {
        start_ = toLastBreak.text.empty() ? start + line.text.size() : lastBreak;
        return toLastBreak.text.empty() ? line : toLastBreak;
      }
      line = {text_.substr(start, start_ - start), pen, pen};
    }
    start_ = text_.size() + 1;
    return {line.text, line.width, pen};
  }

 private:
  std::string_view text_;
  double limit_;
  std::vector<uint32_t> breaks_;
  size_t start_ = 0;
};

}  // namespace orrery
