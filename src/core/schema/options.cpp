#include "core/schema/options.h"

namespace orrery {

Result<Value> parseOptions(const OptionsType& type, const Value& given, std::string_view subject) {
  Value parsed = Value::object();
  if (given.isNull()) return parsed;
  if (!given.isObject())
    return fail(Code::invalidValue, subject, " must be an object, not ", given.describe(), ".");
  std::string known(type.ignored);
  for (const Field& field : type.fields) known += concat(known.empty() ? "" : " ", field.name);
  ORRERY_TRY(checkKeys(given, known, subject));
  for (const Field& field : type.fields) {
    const Value& value = given[field.name];
    if (value.isNull()) continue;
    ORRERY_ASSIGN(Value canonical, parseField(field, value, {.owner = subject}));
    parsed.append(field.name, std::move(canonical));
  }
  return parsed;
}

Value reflectField(const Field& field) {
  Value entry = Value::object(
      {{"name", field.name}, {"type", fieldTypeNames[static_cast<size_t>(field.type)]}, {"doc", field.doc}});
  if (field.type == FieldType::list)
    entry.append("of", fieldTypeNames[static_cast<size_t>(field.elementType)]);
  if (std::isfinite(field.min)) entry.append("min", field.min);
  if (std::isfinite(field.max)) entry.append("max", field.max);
  if (field.isReadOnly) entry.append("readOnly", true);
  if (field.isAutomatic) entry.append("automatic", true);
  if (field.declaredType != nullptr) entry.append("declaredAs", field.declaredType);
  if (field.options.empty()) return entry;
  Value& options = entry.append("options", Value::array());
  for (const std::string_view option : split(field.options, "\n")) options.push(option);
  return entry;
}

}  // namespace orrery
