#include "modules/text/unicode.h"

#include <algorithm>
#include <bit>
#include <map>

#include "core/content/host.h"

namespace orrery {
namespace {

std::vector<uint32_t> askForNumbers(const char* topic, std::string_view text) {
  const Value answer = askHost({topic, text});
  std::vector<uint32_t> numbers;
  for (const Value& number : answer.items()) numbers.push_back(static_cast<uint32_t>(number.number()));
  return numbers;
}

/// Bitmap text is set anew in every frame.
std::span<const uint32_t> remembered(const char* topic, std::string_view text) {
  constexpr size_t maxBytes = 1 << 20;
  constexpr size_t bytesPerEntry = 64;
  static std::map<uint64_t, std::vector<uint32_t>> answers;
  static size_t bytes = 0;
  Hasher hasher;
  hasher.addText(topic);
  hasher.addText(text);
  if (const auto known = answers.find(hasher.digest()); known != answers.end()) return known->second;
  if (bytes > maxBytes) {
    answers.clear();
    bytes = 0;
  }
  bytes += text.size() + bytesPerEntry;
  return answers[hasher.digest()] = askForNumbers(topic, text);
}

/// It rules out most scripts without asking the host.
bool mayRunRightToLeft(std::string_view text) {
  while (!text.empty()) {
    const int32_t code = takeCodePoint(text);
    if ((code >= 0x590 && code < 0x900) || (code >= 0x200F && code < 0x2070) ||
        (code >= 0xFB1D && code < 0xFF00) || (code >= 0x10800 && code < 0x1F000))
      return true;
  }
  return false;
}

}  // namespace

int32_t takeCodePoint(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const int ones = std::countl_one(lead);
  const size_t length = std::min<size_t>(std::clamp(ones, 1, 4), text.size());
  int32_t code = lead & (0x7F >> ones);
  for (size_t i = 1; i < length; i++) code = code << 6 | (text[i] & 0x3F);
  text.remove_prefix(length);
  return code;
}

std::span<const uint32_t> lineBreaksIn(std::string_view text) { return remembered("lineBreaks", text); }

std::vector<uint32_t> graphemeEndsIn(std::string_view text) { return askForNumbers("graphemes", text); }

std::span<const uint32_t> bidiLevelsIn(std::string_view text) {
  return mayRunRightToLeft(text) ? remembered("bidiLevels", text) : std::span<const uint32_t>();
}

std::vector<size_t> visualOrder(std::span<const uint32_t> levels) {
  std::vector<size_t> order(levels.size());
  uint32_t highest = 0;
  for (size_t i = 0; i < levels.size(); ++i) {
    order[i] = i;
    highest = std::max(highest, levels[i]);
  }
  // Rule L2 of the bidirectional algorithm.
  for (uint32_t level = highest; level > 0; --level) {
    const auto isReversed = [&](size_t part) { return levels[part] >= level; };
    for (auto first = order.begin(); first != order.end();) {
      first = std::find_if(first, order.end(), isReversed);
      const auto last = std::find_if_not(first, order.end(), isReversed);
      std::reverse(std::exchange(first, last), last);
    }
  }
  return order;
}

std::string visualText(std::string_view line, std::span<const uint32_t> levels) {
  constexpr std::string_view brackets = "()[]{}<>";
  std::vector<std::string_view> characters;
  std::vector<uint32_t> ownLevels;
  for (std::string_view left = line; !left.empty();) {
    const size_t start = line.size() - left.size();
    const size_t bracket = brackets.find(left.front());
    takeCodePoint(left);
    const bool isMirrored = levels[start] % 2 == 1 && bracket != std::string_view::npos;
    characters.push_back(isMirrored ? brackets.substr(bracket ^ 1, 1)
                                    : line.substr(start, line.size() - left.size() - start));
    ownLevels.push_back(levels[start]);
  }
  std::string visual;
  for (const size_t index : visualOrder(ownLevels)) visual += characters[index];
  return visual;
}

}  // namespace orrery
