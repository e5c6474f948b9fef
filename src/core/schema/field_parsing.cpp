#include <algorithm>

#include "core/base/path.h"
#include "core/schema/options.h"

namespace orrery {
namespace {

// "ms" stands before "s", which would match it too.
constexpr std::array allUnits{
    Unit{FieldType::angle, "deg", pi, 180},   Unit{FieldType::angle, "rad", 1, 1},
    Unit{FieldType::duration, "ms", 1, 1000}, Unit{FieldType::duration, "sec", 1, 1},
    Unit{FieldType::duration, "min", 60, 1},  Unit{FieldType::duration, "s", 1, 1}};

/// In the order of FieldType.
constexpr std::array<std::string_view, fieldTypeNames.size()> expectations{
    "a number",
    "a whole number",
    "true or false",
    "text",
    "one of",
    "a vector, as [x, y] or {x, y}",
    R"(a colour, such as "#ff8800" or "orange")",
    R"(an angle, in radians or as "90deg")",
    R"(a duration, in seconds or as "3sec" or "250ms")",
    "an entity or null",
    "the path of a file",
    "a list",
    "JSON data"};

class FieldParser {
 public:
  FieldParser(const Field& field, const ValueSource& source) : field_(field), source_(source) {}

  Result<Value> parse(FieldType type, const Value& value) {
    switch (type) {
      case FieldType::number:
      case FieldType::integer:
      case FieldType::angle:
      case FieldType::duration: return number(type, value);
      case FieldType::boolean: return boolean(value);
      case FieldType::string:
        if (value.isNumber() || value.isBoolean()) return Value(value.describe());
        if (value.isString()) return value;
        break;
      case FieldType::enumeration: return option(value);
      case FieldType::vector2: return vector(value);
      case FieldType::color: return color(value);
      case FieldType::entity:
        if (value.isNull() || value.referenced() != Id::none) return value;
        break;
      case FieldType::asset:
        if (value.isString() || value.isNull()) return Value(resolvePath(source_.file, value.string()));
        break;
      case FieldType::list: return list(value);
      case FieldType::json: return value;
    }
    return wrongType(type, value);
  }

 private:
  [[nodiscard]] Status refuse(const Value& value, TextRef expected, std::string_view advice = {}) const {
    return failAt({std::string(source_.file), value.position}, Code::invalidValue, source_.owner,
                  source_.owner.empty() ? "" : ".", field_.name,
                  element_ < 0 ? "" : concat("[", element_, "]"), " must be ", expected, ", not ",
                  value.describe(), ".", advice);
  }

  [[nodiscard]] Status wrongType(FieldType type, const Value& value, std::string_view advice = {}) const {
    return refuse(value, expectations[static_cast<size_t>(type)], advice);
  }

  static std::optional<double> quantity(FieldType type, std::string_view text) {
    text = trimmed(text);
    for (const Unit& unit : allUnits) {
      if (unit.type != type || !text.ends_with(unit.suffix)) continue;
      const auto amount = parseNumber(text.substr(0, text.size() - unit.suffix.size()));
      if (!amount) return {};
      return *amount / unit.denominator * unit.numerator;
    }
    return parseNumber(text);
  }

  [[nodiscard]] Result<Value> number(FieldType type, const Value& value) const {
    const auto parsed = value.isNumber() ? value.number() : quantity(type, value.string());
    if (!parsed || !std::isfinite(*parsed)) {
      const bool hasComma = value.string().find(',') != std::string_view::npos;
      return wrongType(type, value, hasComma ? " Write decimals with a point, and no commas." : "");
    }
    const bool whole = type == FieldType::integer;
    if (whole && *parsed != std::floor(*parsed)) return wrongType(type, value);
    const double min = whole ? std::max<double>(field_.min, INT32_MIN) : field_.min;
    const double max = whole ? std::min<double>(field_.max, INT32_MAX) : field_.max;
    if (*parsed < min) return refuse(value, concat("at least ", min));
    if (*parsed > max) return refuse(value, concat("at most ", max));
    return Value(*parsed);
  }

  [[nodiscard]] Result<Value> boolean(const Value& value) const {
    if (value.isBoolean()) return value;
    const std::string word = lowerCase(trimmed(value.string()));
    if (word == "true" || word == "false") return Value(word == "true");
    return wrongType(FieldType::boolean, value);
  }

  [[nodiscard]] Result<Value> option(const Value& value) const {
    const auto options = split(field_.options, "\n");
    if (std::ranges::find(options, value.string()) != options.end()) return value;
    std::string expected;
    for (const std::string_view name : options)
      expected += concat(expected.empty() ? "one of " : ", ", inQuotes(name));
    return refuse(value, expected, suggestion(value.string(), options));
  }

  [[nodiscard]] Result<Value> vector(const Value& value) const {
    const bool isPair = value.items().size() == 2;
    const Value* x = isPair ? value.items().data() : value.find("x");
    const Value* y = isPair ? &value.items()[1] : value.find("y");
    if (x == nullptr || y == nullptr) return wrongType(FieldType::vector2, value);
    ORRERY_ASSIGN(const Value first, number(FieldType::number, *x));
    ORRERY_ASSIGN(const Value second, number(FieldType::number, *y));
    return Value::array({first, second});
  }

  [[nodiscard]] Result<Value> color(const Value& value) const {
    if (value.isNull()) return Value(formatColor(transparent));
    if (const auto parsed = parseColor(value.string())) return Value(formatColor(*parsed));
    const double rgb = value.number();
    if (!value.isNumber() || rgb < 0 || rgb > 0xFFFFFF || rgb != std::floor(rgb)) {
      return wrongType(FieldType::color, value);
    }
    const auto channel = [&](int shift) { return static_cast<uint8_t>(static_cast<uint32_t>(rgb) >> shift); };
    return Value(formatColor({channel(16), channel(8), channel(0), 255}));
  }

  Result<Value> list(const Value& value) {
    if (!value.isArray()) return wrongType(FieldType::list, value);
    Value parsed = Value::array();
    for (const Value& item : value.items()) {
      ++element_;
      ORRERY_ASSIGN(Value canonical, parse(field_.elementType, item));
      parsed.push(std::move(canonical));
    }
    return parsed;
  }

  const Field& field_;
  const ValueSource& source_;
  int element_ = -1;
};

}  // namespace

std::span<const Unit> units() { return allUnits; }

Result<Value> parseField(const Field& field, const Value& value, const ValueSource& source) {
  ORRERY_ASSIGN(Value canonical, FieldParser(field, source).parse(field.type, value));
  if (field.grammar != nullptr) ORRERY_TRY(checkGrammar(field, value, source));
  if (field.check != nullptr) ORRERY_TRY(field.check(value, source));
  for (Value* path : nestedPictures(field, canonical)) {
    const TextPosition position = path->position;
    *path = resolvePath(source.file, path->string());
    path->position = position;
  }
  return canonical;
}

}  // namespace orrery
