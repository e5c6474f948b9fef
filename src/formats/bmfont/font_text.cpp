#include "formats/bmfont/font_text.h"

#include <algorithm>

#include "core/content/json.h"

namespace orrery {
namespace {

constexpr std::string_view blanks = " \t";

/// Exporters escape nothing, as in letter=""", so only a quote before a blank or the line's end closes.
size_t closingQuote(std::string_view line, size_t from) {
  size_t at = line.find('"', from);
  while (at < line.size() - 1 && blanks.find(line[at + 1]) == std::string_view::npos)
    at = line.find('"', at + 1);
  return at;
}

Status readLine(std::string_view line, uint32_t number, std::string_view file, Value& root, size_t& count) {
  size_t at = 0;
  const auto skipBlanks = [&] { at = std::min(line.find_first_not_of(blanks, at), line.size()); };
  const auto takeUntil = [&](size_t end) {
    end = std::min(end, line.size());
    const size_t start = std::exchange(at, end);
    return line.substr(start, end - start);
  };
  const auto here = [&] { return TextPosition{number, static_cast<uint32_t>(at + 1)}; };

  skipBlanks();
  if (at == line.size() || line[at] == '#') return {};
  Value record = Value::object();
  record.position = here();
  const std::string tag = lowerCase(takeUntil(line.find_first_of(blanks, at)));
  for (skipBlanks(); at < line.size(); skipBlanks()) {
    const Place place{std::string(file), here()};
    if (++count > maxValuesInFile)
      return failAt(place, Code::limitExceeded, "The file holds more than ", maxValuesInFile, " values.");
    const std::string_view key = takeUntil(line.find_first_of(" \t=", at));
    skipBlanks();
    if (!line.substr(at).starts_with('=')) {
      // Some exporters leave a name with spaces unquoted, or pad a list, in the line that says least.
      if (tag == "info") continue;
      return failAt(place, Code::syntax, "Expected key=value in a BMFont file, not ", inQuotes(key), ".");
    }
    at++;
    const bool isQuoted = line.substr(at).starts_with('"');
    if (isQuoted) at++;
    const size_t end = isQuoted ? closingQuote(line, at) : line.find_first_of(blanks, at);
    if (isQuoted && end == std::string_view::npos)
      return failAt(place, Code::syntax, "This quote is not closed.");
    record.append(key, takeUntil(end)).position = place.position;
    if (isQuoted) at++;
  }
  root.append(tag, std::move(record));
  return {};
}

}  // namespace

Result<Value> parseFontText(std::string_view text, std::string_view file) {
  Value root = Value::object();
  root.position = {1, 1};
  size_t count = 0;
  for (uint32_t number = 1; !text.empty(); number++) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    ORRERY_TRY(readLine(text.substr(0, end), number, file, root, ++count));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return root;
}

}  // namespace orrery
