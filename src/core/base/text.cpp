#include "core/base/text.h"

#include <algorithm>

namespace orrery {
namespace {

constexpr size_t longestShownText = 80;

/// The edit distance between two names, where swapping two neighbouring letters counts as one edit.
size_t editDistance(std::string_view a, std::string_view b) {
  const size_t stride = b.size() + 1;
  std::vector<size_t> cost((a.size() + 1) * stride);
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      const size_t at = i * stride + j;
      if (i == 0 || j == 0) {
        cost[at] = i + j;
        continue;
      }
      const size_t replace = a[i - 1] == b[j - 1] ? 0 : 1;
      cost[at] = std::min({cost[at - stride] + 1, cost[at - 1] + 1, cost[at - stride - 1] + replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[at] = std::min(cost[at], cost[at - 2 * stride - 2] + 1);
      }
    }
  }
  return cost.back();
}

}  // namespace

std::string joinPieces(std::initializer_list<TextPiece> pieces) {
  std::string out;
  for (const TextPiece& piece : pieces) piece.appendTo(out);
  return out;
}

std::string inQuotes(TextRef text) {
  const std::string_view whole = text;
  if (whole.size() <= longestShownText) return concat("\"", whole, "\"");
  size_t end = longestShownText;
  // Never cut inside a UTF-8 sequence.
  while (end > 0 && (static_cast<unsigned char>(whole[end]) & 0xC0) == 0x80) --end;
  return concat("\"", whole.substr(0, end), "…\"");
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowerCase(std::string_view text) {
  std::string out(text);
  for (char& c : out) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return out;
}

std::vector<std::string_view> split(TextRef text, TextRef separators) {
  const std::string_view whole = text;
  const std::string_view gaps = separators;
  std::vector<std::string_view> words;
  size_t start = whole.find_first_not_of(gaps);
  while (start != std::string_view::npos) {
    const size_t end = whole.find_first_of(gaps, start);
    words.push_back(whole.substr(start, end - start));
    start = whole.find_first_not_of(gaps, end);
  }
  return words;
}

std::string suggestion(std::string_view name, std::span<const std::string_view> candidates) {
  if (name.size() > longestShownText) return {};
  const std::string wanted = lowerCase(name);
  size_t best = std::max<size_t>(1, name.size() / 3) + 1;
  std::string_view nearest;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() >= name.size() + best) continue;
    const size_t distance = editDistance(wanted, lowerCase(candidate));
    if (distance < best) {
      best = distance;
      nearest = candidate;
    }
  }
  return nearest.empty() ? std::string() : concat(" Did you mean ", inQuotes(nearest), "?");
}

}  // namespace orrery
