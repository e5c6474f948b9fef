#include "core/engine/functions.h"

namespace orrery {
namespace {

Value reflectOptions(const OptionsType& type) {
  Value fields = Value::array();
  for (const Field& field : type.fields) fields.push(reflectField(field));
  return Value::object({{"name", type.name}, {"doc", type.doc}, {"fields", std::move(fields)}});
}

Value reflectArgument(const Argument& argument) {
  Value entry = Value::object({{"name", argument.name}});
  if (std::isfinite(argument.min)) entry.append("min", argument.min);
  if (std::isfinite(argument.max)) entry.append("max", argument.max);
  if (argument.isWhole) entry.append("whole", true);
  if (argument.isOptional) entry.append("optional", true);
  if (argument.hint != nullptr) entry.append("hint", argument.hint);
  if (argument.optionsType != nullptr) entry.append("options", reflectOptions(*argument.optionsType));
  return entry;
}

}  // namespace

Value Method::reflect() const {
  Value entry = Value::object(
      {{"name", function.name}, {"function", fullName}, {"letters", function.letters}, {"doc", doc}});
  Value& list = entry.append("arguments", Value::array());
  for (const Argument& each : arguments) list.push(reflectArgument(each));
  if (changes) entry.append("changes", true);
  if (resultType != nullptr) entry.append("returns", resultType);
  if (firstChange != nullptr) entry.append("firstChange", firstChange);
  return entry;
}

}  // namespace orrery
