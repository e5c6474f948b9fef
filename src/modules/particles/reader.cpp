#include "modules/particles/reader.h"

#include <algorithm>

namespace orrery::particles {

[[gnu::cold]] Reader::Reader(const Value& value, std::string path, std::string_view file, Status& status)
    : value_(value), path_(std::move(path)), file_(file), status_(status) {}

[[gnu::cold]] Reader Reader::member(TextRef key) const {
  return {value_[key], concat(path_, ".", key), file_, status_};
}

[[gnu::cold]] Reader Reader::item(size_t index) const {
  return {value_.items()[index], concat(path_, "[", index, "]"), file_, status_};
}

[[gnu::cold]] void Reader::keep(Status status) const {
  if (status_ && !status) status_ = std::move(status);
}

[[gnu::cold]] void Reader::refuse(TextRef expected) const {
  keep(failAt({std::string(file_), value_.position}, Code::invalidValue, path_, " must be ", expected,
              ", not ", value_.describe(), "."));
}

[[gnu::cold]] void Reader::miss(TextRef wanted) const {
  keep(failAt({std::string(file_), value_.position}, Code::invalidValue, path_, " needs ", wanted, "."));
}

[[gnu::cold]] void Reader::blame(TextRef key, Status failure) const {
  keep(failAt({std::string(file_), value_[key].position}, Code::invalidValue, path_, ".",
              failure.error().text));
}

[[gnu::cold]] void Reader::expect(TextRef keys) const {
  if (!value_.isObject() && !value_.isString()) return refuse("an object");
  std::string known(keys);
  std::erase(known, '!');
  keep(checkKeys(value_, known, path_, file_));
  for (std::string_view key : split(keys, " ")) {
    if (!key.ends_with('!')) continue;
    key.remove_suffix(1);
    if (!has(key)) miss(inQuotes(key));
  }
}

[[gnu::cold]] uint8_t Reader::type(TextRef table) const {
  const auto lines = split(table, "\n");
  std::string names;
  for (const std::string_view line : lines) names.append(line.substr(0, line.find(' '))).append("\n");
  if (!value_.isString() && !has("type")) {
    const std::string wanted = concat(R"(a "type", such as )", inQuotes(split(names, "\n")[1]));
    if (value_.isObject()) {
      miss(wanted);
    } else {
      refuse(concat("an object with ", wanted));
    }
    return 0;
  }
  const uint8_t index = value_.isString() ? option(names) : member("type").option(names);
  expect(concat("type", lines[index].substr(std::min(lines[index].find(' '), lines[index].size()))));
  return index;
}

[[gnu::cold]] Value Reader::parse(Field field) const {
  field.name = path_;
  auto parsed = parseField(field, value_, {.file = file_});
  if (parsed) return std::move(*parsed);
  keep(parsed.takeStatus());
  return {};
}

[[gnu::cold]] Value Reader::as(FieldType type, double min, double max) const {
  return parse({.type = type, .min = min, .max = max});
}

[[gnu::cold]] uint8_t Reader::option(TextRef options) const {
  if (parse({.type = FieldType::enumeration, .options = options}).isNull()) return 0;
  const auto names = split(options, "\n");
  return static_cast<uint8_t>(std::ranges::find(names, value_.string()) - names.begin());
}

[[gnu::cold]] double Reader::number(TextRef key, double otherwise, double min, double max,
                                    FieldType type) const {
  return has(key) ? member(key).as(type, min, max).number() : otherwise;
}

[[gnu::cold]] Range Reader::range(TextRef key, double otherwise, double min, double max,
                                  FieldType type) const {
  if (!value_[key].isArray() && !value_[key].isObject()) {
    const double only = number(key, otherwise, min, max, type);
    return {only, only};
  }
  const Reader pair = member(key);
  if (pair.value_.items().size() != 2) {
    pair.refuse("one value or [low, high]");
    return {};
  }
  const double first = pair.item(0).as(type, min, max).number();
  const double second = pair.item(1).as(type, min, max).number();
  return {std::min(first, second), std::max(first, second)};
}

[[gnu::cold]] Vec2 Reader::vector(TextRef key, double min) const {
  return has(key) ? member(key).as(FieldType::vector2, min).vector() : Vec2{};
}

[[gnu::cold]] bool Reader::flag(TextRef key) const {
  return has(key) && member(key).as(FieldType::boolean).boolean();
}

[[gnu::cold]] Zone Reader::zone(TextRef key) const {
  const Reader given = member(key);
  if (!has(key) || given.value_.isArray() || (given.has("x") && !given.has("type")))
    return {.at = vector(key)};
  const auto kind =
      static_cast<Zone::Kind>(given.type("point at\nline from to!\nrectangle size! at\ndisc radius! at angle "
                                         "spread\nring radius! at angle spread"));
  Zone zone{kind,
            given.vector(kind == Zone::Kind::line ? "from" : "at"),
            given.vector("size", 0),
            kind == Zone::Kind::ring ? given.range("radius", 0) : Range{0, given.number("radius", 0)},
            given.number("angle", 0, -maxAmount, maxAmount, FieldType::angle),
            given.number("spread", 2 * pi, 0, 2 * pi, FieldType::angle)};
  if (kind == Zone::Kind::line) zone.size = given.vector("to") - zone.at;
  return zone;
}

[[gnu::cold]] Value Reader::several(TextRef key, FieldType type, double max) const {
  const Reader given = member(key);
  Value list = Value::array();
  for (size_t i = 0; i < given.value_.items().size(); ++i) list.push(given.item(i).as(type, 0, max));
  if (!list.items().empty()) return list;
  if (given.value_.isArray()) given.refuse("a list of at least one value");
  list.push(given.as(type, 0, max));
  return list;
}

}  // namespace orrery::particles
