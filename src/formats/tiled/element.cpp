#include "formats/tiled/element.h"

#include "core/content/json.h"
#include "core/schema/field_values.h"
#include "formats/xml/xml.h"

namespace orrery::tiled {
namespace {

std::string_view withoutMark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

Result<Value> parseFile(std::string_view text, const std::string& path) {
  if (text.size() > maxFileSize)
    return failAt({path}, Code::limitExceeded, "The file is larger than ", maxFileSize >> 20, " MB.");
  return isXml(text) ? parseXml(withoutMark(text), path) : parseJson(text, path, JsonDialect::tiled);
}

/// Files from before Tiled 1.0 do not say what they are.
std::string_view kindOfJson(const Value& root) {
  if (root["type"].isString()) return root["type"].string();
  if (root.find("layers") != nullptr) return "map";
  if (root.find("object") != nullptr) return "template";
  return root.find("tilewidth") != nullptr ? "tileset" : "";
}

}  // namespace

size_t weigh(const Value& value) {
  size_t weight = 16 + value.string().size();
  for (const Value& item : value.items()) weight += weigh(item);
  for (const Member& member : value.members()) weight += member.key.size() + weigh(member.value);
  return weight;
}

bool isXml(std::string_view text) {
  text = withoutMark(text);
  const size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && text[first] == '<';
}

std::optional<Color> parseTiledColor(std::string_view text) {
  text = trimmed(text);
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  const auto color = parseColor(digits.size() == 8 ? concat("#", digits.substr(2), digits.substr(0, 2))
                                                   : concat("#", digits));
  return color ? color : parseColor(text);
}

Element Reading::open(const std::string& path, std::string_view kind, const Place& askedAt) {
  const std::string* text = failed() ? nullptr : sources.text(path, askedAt);
  if (text == nullptr) return {};
  auto& [file, parsed] = *sources.parsed.try_emplace(path).first;
  if (parsed.isNull()) {
    auto result = parseFile(*text, path);
    if (!result) {
      fail(result.takeStatus());
      return {};
    }
    parsed = std::move(*result);
  }
  const Member* top = isXml(*text) ? parsed.members().data() : nullptr;
  const Element root(*this, file, top != nullptr ? top->value : parsed, top != nullptr);
  const std::string_view found = top != nullptr ? std::string_view(top->key) : kindOfJson(parsed);
  // In JSON, these two have no mark of their own.
  const bool isUnmarked = found.empty() && kind == (parsed.isArray() ? "objecttypes" : "project");
  if (found == kind || (isUnmarked && (parsed.isArray() || parsed.isObject()))) return root;
  root.fail("type", "Expected a Tiled ", kind, ", but this file ", found.empty() ? "is not one" : "holds ",
            found.empty() ? "" : inQuotes(found), ".");
  return {};
}

void Reading::fail(Status fault) {
  if (!failed()) fault_ = std::move(fault);
}

void Reading::reuse(const Element& data, const Element& user) {
  if (failed()) return;
  reused_ += weigh(data.value());
  user.limit(static_cast<double>(reused_ >> 20), maxReused >> 20,
             "MB of tilesets, templates and tiles' data, counting each use");
}

const Value& Element::value() const {
  static const Value absent;
  return value_ != nullptr ? *value_ : absent;
}

Element Element::child(TextRef key) const {
  const Value& found = (*this)[key];
  return found.isObject() ? with(found) : Element();
}

std::vector<Element> Element::children(TextRef xmlTag, TextRef jsonKey) const {
  std::vector<Element> found;
  if (isXml_) {
    for (const auto& [tag, child] : value().members()) {
      if (tag == xmlTag.view() && child.isObject()) found.push_back(with(child));
    }
    return found;
  }
  const Value& list = (*this)[jsonKey];
  if (!list.isNull() && !list.isArray())
    fail(jsonKey, jsonKey, " must be a list, not ", list.describe(), ".");
  for (const Value& item : list.items()) {
    if (item.isObject()) found.push_back(with(item));
    if (!item.isObject())
      with(item).fail("", "Each of ", jsonKey, " must be an object, not ", item.describe(), ".");
  }
  return found;
}

Value Element::parse(const Field& field) const {
  const Value& given = (*this)[field.name];
  if (given.isNull()) return {};
  auto parsed = parseField(field, given, {.file = file()});
  if (parsed) return std::move(*parsed);
  parsed.error().code = Code::invalidMap;
  reading_->fail(parsed.takeStatus());
  return {};
}

std::string Element::text(TextRef key) const {
  return std::string(parse({.name = key, .type = FieldType::string}).string());
}

double Element::number(TextRef key, double otherwise, double min, double max) const {
  const Value parsed = parse({.name = key, .min = min, .max = max});
  return parsed.isNull() ? otherwise : parsed.number();
}

int32_t Element::whole(TextRef key, std::optional<int32_t> otherwise, double min, double max) const {
  if (!otherwise && !has(key)) fail(key, inQuotes(key), " is missing here.");
  const Value parsed = parse({.name = key, .type = FieldType::integer, .min = min, .max = max});
  return parsed.isNull() ? otherwise.value_or(static_cast<int32_t>(min))
                         : static_cast<int32_t>(parsed.number());
}

Vec2 Element::vector(TextRef x, TextRef y, double otherwise) const {
  return {number(x, otherwise), number(y, otherwise)};
}

bool Element::flag(TextRef key, bool otherwise) const {
  const Value& given = (*this)[key];
  const auto digit = given.isNumber() ? given.number() : parseNumber(given.string());
  if (digit == 0 || digit == 1) return digit == 1;
  const Value parsed = parse({.name = key, .type = FieldType::boolean});
  return parsed.isNull() ? otherwise : parsed.boolean();
}

size_t Element::choice(TextRef key, TextRef options) const {
  const std::string word = lowerCase(trimmed(text(key)));
  if (word.empty()) return 0;
  const auto names = split(options, "\n");
  const auto found = std::ranges::find(names, word);
  if (found != names.end()) return found - names.begin();
  std::ignore = parse({.name = key, .type = FieldType::enumeration, .options = options});
  return 0;
}

std::optional<Color> Element::color(TextRef key, bool needsHash) const {
  const std::string written(trimmed(text(key)));
  if (written.empty()) return {};
  const auto parsed = parseTiledColor(written);
  if (!parsed) fail(key, key, " must be a colour, as #RRGGBB or #AARRGGBB, not ", inQuotes(written), ".");
  return needsHash && !parseColor(written) ? std::nullopt : parsed;
}

std::string Element::className() const {
  const std::string name = text("class");
  return name.empty() ? text("type") : name;
}

Place Element::place(TextRef key) const {
  if (value_ == nullptr) return {};
  return {file(), (has(key) ? (*this)[key] : *value_).position};
}

void Element::report(TextRef key, Code code, std::initializer_list<TextPiece> pieces) const {
  if (reading_ != nullptr && !reading_->failed()) reading_->fail(failWith(code, place(key), pieces));
}

void Element::limit(double count, size_t most, TextRef what) const {
  if (count > static_cast<double>(most))
    report("?", Code::limitExceeded, {"The map has more than ", most, " ", what, "."});
}

}  // namespace orrery::tiled
