#include "core/schema/options.h"

#include <algorithm>

namespace orrery {
namespace {

/// Each function takes the `path` that names its value in messages, as in "Emitter.actions[2].zone".
class OptionsParser {
 public:
  explicit OptionsParser(std::string_view file) : file_(file) {}

  [[nodiscard]] Result<Value> object(const OptionsType& type, const Value& given,
                                     std::string_view path) const {
    const bool hasVariants = !type.variants.empty();
    const bool isVector = given.find("x") != nullptr && given["type"].isNull();
    if (type.bareKey != nullptr && (given.isArray() || (isVector && hasVariants && !type.isTypeOptional))) {
      Value whole = Value::object({{type.bareKey, given}});
      if (hasVariants) whole.append("type", type.variants.front().name);
      whole.position = given.position;
      return object(type, whole, path);
    }
    const bool needsType = hasVariants && !type.isTypeOptional;
    if (!given.isObject() && !(needsType && given.isString())) {
      if (type.expected != nullptr) return refuse(given, path, type.expected);
      return refuse(given, path, needsType ? concat("an object with ", someType(type)) : "an object");
    }
    const OptionsType* chosen = &type;
    Value parsed = Value::object();
    if (hasVariants) {
      ORRERY_ASSIGN(chosen, choose(type, given, path));
      parsed.append("type", chosen->name);
    }
    ORRERY_TRY(checkKnown(*chosen, hasVariants, given, path));
    for (const Field& field : chosen->fields) {
      const Value& value = given[field.name];
      if (value.isNull()) continue;
      ORRERY_ASSIGN(Value canonical, member(field, value, path));
      parsed.append(field.name, std::move(canonical));
    }
    for (const Field& field : chosen->fields) ORRERY_TRY(checkWithOthers(field, given, path));
    if (const char* fault = type.findFault != nullptr ? type.findFault(parsed) : nullptr)
      return failOn(given, path, " must ", fault, ".");
    return parsed;
  }

  [[nodiscard]] Result<Value> member(const Field& field, const Value& value, std::string_view owner) const {
    if (field.endless != nullptr && value.string() == field.endless) return value;
    switch (field.arity) {
      case Arity::range: return range(field, value, owner);
      case Arity::byName: return byName(field, value, owner);
      case Arity::several: {
        if (value.isArray()) return list(field.items(1, 0), value, owner);
        ORRERY_ASSIGN(const Value only, one(field, value, owner));
        return Value::array({only});
      }
      case Arity::one: break;
    }
    const bool hasRules = field.grammar != nullptr || field.takesNames || field.minItems > 0;
    if (field.type != FieldType::list || !hasRules) return one(field, value, owner);
    return list(field.with(&Field::type, field.elementType), value, owner);
  }

 private:
  template <class... Pieces>
  [[nodiscard]] Status failOn(const Value& value, const Pieces&... pieces) const {
    return failAt({std::string(file_), value.position}, Code::invalidValue, pieces...);
  }

  [[nodiscard]] Status refuse(const Value& value, TextRef path, TextRef expected) const {
    return failOn(value, path, " must be ", expected, ", not ", value.describe(), ".");
  }

  static std::string pathOf(std::string_view owner, std::string_view key) {
    return concat(owner, owner.empty() ? "" : ".", key);
  }

  static std::string someType(const OptionsType& type) {
    return concat(R"(a "type", such as )", inQuotes(type.variants[type.variants.size() > 1 ? 1 : 0].name));
  }

  [[nodiscard]] Result<const OptionsType*> choose(const OptionsType& type, const Value& given,
                                                  std::string_view path) const {
    const Value& name = given.isString() ? given : given["type"];
    if (name.isNull() && type.isTypeOptional) return type.variants.data();
    if (name.isNull()) return failOn(given, path, " needs ", someType(type), ".");
    const auto found = std::ranges::find(type.variants, name.string(), &OptionsType::name);
    if (found != type.variants.end()) return &*found;
    std::string names;
    for (const OptionsType& variant : type.variants) names += concat(variant.name, "\n");
    const std::string subject = given.isString() ? std::string(path) : pathOf(path, "type");
    return parseField({.name = subject, .type = FieldType::enumeration, .options = names}, name, {file_})
        .takeStatus();
  }

  [[nodiscard]] Status checkKnown(const OptionsType& type, bool isVariant, const Value& given,
                                  std::string_view path) const {
    const auto isKnown = [&](const Member& each) {
      return (isVariant && each.key == "type") ||
             std::ranges::find(type.fields, each.key, &Field::name) != type.fields.end();
    };
    if (std::ranges::all_of(given.members(), isKnown)) return {};
    std::string known = concat(isVariant ? "type " : "", type.ignored);
    for (const Field& field : type.fields) known += concat(" ", field.name);
    return checkKeys(given, known, path, file_);
  }

  [[nodiscard]] Status checkWithOthers(const Field& field, const Value& given, std::string_view path) const {
    const Value& value = given[field.name];
    const auto rivals = split(field.rivals, " ");
    for (const std::string_view rival : rivals) {
      if (given[rival].isNull()) continue;
      if (value.isNull()) return {};
      return refuse(value, pathOf(path, field.name), concat("left out where there is ", inQuotes(rival)));
    }
    if (value.isNull() && field.isRequired) {
      std::string instead;
      for (const std::string_view rival : rivals)
        instead += concat(instead.empty() ? ", or else " : " and ", inQuotes(rival));
      return failOn(given, path, " needs ", inQuotes(field.name), instead, ".");
    }
    const size_t count = value.items().size();
    if (field.pairedWith == nullptr || count == 0 || count == given[field.pairedWith].items().size())
      return {};
    return failOn(value, pathOf(path, field.name), " must have a value for each of ",
                  inQuotes(field.pairedWith), ".");
  }

  [[nodiscard]] Result<Value> one(const Field& field, const Value& value, std::string_view owner) const {
    if (field.grammar != nullptr) return object(*field.grammar, value, pathOf(owner, field.name));
    if (field.takesNames && value.isString()) return value;
    ORRERY_ASSIGN(Value canonical, parseField(field, value, {file_, owner}));
    canonical.position = value.position;
    return canonical;
  }

  /// `each` describes one item.
  [[nodiscard]] Result<Value> list(const Field& each, const Value& value, std::string_view owner) const {
    const size_t count = value.items().size();
    if (!value.isArray()) return refuse(value, pathOf(owner, each.name), "a list");
    if (each.maxItems > 0 && (count < each.minItems || count > each.maxItems)) {
      return failOn(value, pathOf(owner, each.name), " must have from ", int{each.minItems}, " to ",
                    int{each.maxItems}, each.type == FieldType::color ? " colours." : " values.");
    }
    if (count == 0 && each.minItems > 0)
      return failOn(value, pathOf(owner, each.name), " must be a list of at least one value, not empty.");
    Value parsed = Value::array();
    for (size_t index = 0; index < count; ++index) {
      const std::string name = concat(each.name, "[", index, "]");
      ORRERY_ASSIGN(Value item,
                    one(each.with<std::string_view>(&Field::name, name), value.items()[index], owner));
      parsed.push(std::move(item));
    }
    return parsed;
  }

  [[nodiscard]] Result<Value> range(const Field& field, const Value& value, std::string_view owner) const {
    if (!value.isArray() && !value.isObject()) {
      ORRERY_ASSIGN(const Value only, one(field, value, owner));
      return Value::array({only, only});
    }
    if (value.items().size() != 2)
      return refuse(value, pathOf(owner, field.name), "one value or [low, high]");
    ORRERY_ASSIGN(Value ends, list(field, value, owner));
    if (ends.items()[0].number() > ends.items()[1].number()) std::swap(ends.items()[0], ends.items()[1]);
    return ends;
  }

  [[nodiscard]] Result<Value> byName(const Field& field, const Value& value, std::string_view owner) const {
    const std::string path = pathOf(owner, field.name);
    if (!value.isObject()) return refuse(value, path, concat("an object of ", field.name, " by name"));
    Value parsed = Value::object();
    for (const auto& [name, item] : value.members()) {
      ORRERY_ASSIGN(Value canonical, one(field.with<std::string_view>(&Field::name, name), item, path));
      parsed.append(name, std::move(canonical));
    }
    return parsed;
  }

  std::string_view file_;
};

}  // namespace

Result<Value> parseOptions(const OptionsType& type, const Value& given, std::string_view subject,
                           std::string_view file) {
  return given.isNull() ? Value::object() : OptionsParser(file).object(type, given, subject);
}

Status checkGrammar(const Field& field, const Value& value, const ValueSource& source) {
  return value.isNull() ? Status()
                        : OptionsParser(source.file).member(field, value, source.owner).takeStatus();
}

size_t variantOf(const OptionsType& type, const Value& options) {
  const auto found = std::ranges::find(type.variants, options["type"].string(), &OptionsType::name);
  return static_cast<size_t>(found - type.variants.begin());
}

Value reflectField(const Field& field) {
  Value entry = Value::object(
      {{"name", field.name}, {"type", fieldTypeNames[static_cast<size_t>(field.type)]}, {"doc", field.doc}});
  if (field.type == FieldType::list)
    entry.append("of", fieldTypeNames[static_cast<size_t>(field.elementType)]);
  if (std::isfinite(field.min)) entry.append("min", field.min);
  if (std::isfinite(field.max)) entry.append("max", field.max);
  if (field.isReadOnly) entry.append("readOnly", true);
  if (field.isMovable) entry.append("movable", true);
  if (field.isAutomatic) entry.append("automatic", true);
  if (field.declaredType != nullptr) entry.append("declaredAs", field.declaredType);
  if (field.options.empty()) return entry;
  Value& options = entry.append("options", Value::array());
  for (const std::string_view option : split(field.options, "\n")) options.push(option);
  return entry;
}

}  // namespace orrery
