// The descriptions from which scripts/build/bridge.ts generates TypeScript.

#include "modules/editing/editing.h"

namespace orrery {
namespace {

Value reflectType(const OptionsType& type);

/// As `OptionDescription` in web/bridge/reflection.ts.
Value reflectKey(const Field& field) {
  constexpr std::array arityNames{"one", "range", "several", "byName"};
  Value entry = reflectField(field);
  if (field.grammar != nullptr) entry.append("grammar", reflectType(*field.grammar));
  if (field.arity != Arity::one) entry.append("arity", arityNames[static_cast<size_t>(field.arity)]);
  if (field.isRequired) entry.append("required", true);
  if (field.takesNames) entry.append("takesNames", true);
  if (field.minItems > 0) entry.append("minItems", field.minItems);
  if (field.maxItems > 0) entry.append("maxItems", field.maxItems);
  if (*field.rivals != 0) entry.append("rivals", nameList(field.rivals));
  if (field.endless != nullptr) entry.append("endless", field.endless);
  if (field.pairedWith != nullptr) entry.append("pairedWith", field.pairedWith);
  if (field.example != nullptr) entry.append("example", fromJavaScript(field.example));
  return entry;
}

Value reflectType(const OptionsType& type) {
  Value entry = Value::object({{"name", type.name}, {"doc", type.doc}});
  Value& keys = entry.append("fields", Value::array());
  for (const Field& field : type.fields) keys.push(reflectKey(field));
  if (type.bareKey != nullptr) entry.append("bareKey", type.bareKey);
  if (type.isTypeOptional) entry.append("isTypeOptional", true);
  if (type.variants.empty()) return entry;
  Value& variants = entry.append("variants", Value::array());
  for (const OptionsType& variant : type.variants) variants.push(reflectType(variant));
  return entry;
}

/// By "Component.field".
Value reflectGrammars() {
  const auto engine = std::make_unique<Engine>(EngineSettings());
  Value all = Value::object();
  for (const auto& type : engine->world.schema.types()) {
    for (const Field& field : type->fields) {
      if (field.grammar != nullptr) all.append(concat(type->name, ".", field.name), reflectKey(field));
    }
  }
  return all;
}

Value reflectErrorCodes() {
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): the table of codes is a macro
#define ORRERY_MEANING(name, text, doc) {text, doc},
  return Value::object({ORRERY_CODES(ORRERY_MEANING)});
#undef ORRERY_MEANING
}

Value reflectModule(const Module& module) {
  Value entry = Value::object({{"option", module.option}});
  Value& functions = entry.append("functions", Value::array());
  for (const Function& each : module.functions) {
    Value& added = functions.push(
        Value::object({{"name", each.name}, {"parameters", each.parameters}, {"letters", each.letters}}));
    if (each.change != nullptr) added.append("change", each.change);
  }
  Value& components = entry.append("components", Value::array());
  for (const ComponentEntry& component : module.components) {
    Value& methods =
        components.push(Value::object({{"name", component.name}})).append("methods", Value::array());
    for (const Method& method : component.methods) methods.push(method.reflect());
  }
  Value& readers = entry.append("readers", Value::array());
  for (const auto& [name, reader] : module.readers) readers.push(name);
  Value& options = entry.append("gameOptions", Value::array());
  for (const auto& [field, byDefault] : module.gameOptions) options.push(reflectField(field));
  Value& types = entry.append("optionsTypes", Value::array());
  for (const OptionsType* type : module.optionsTypes) types.push(reflectType(*type));
  return entry;
}

Value reflectBridge() {
  Value constants = coreConstants();
  Value modules = Value::array();
  for (const Module& module : linkedModules()) {
    modules.push(reflectModule(module));
    for (const auto& [name, values] : module.shared) constants.append(name, values);
  }
  return Value::object({{"constants", std::move(constants)},
                        {"modules", std::move(modules)},
                        {"grammars", reflectGrammars()},
                        {"errorCodes", reflectErrorCodes()}});
}

}  // namespace

void addReflection(Module& module) { module.function<&reflectBridge>("reflectBridge"); }

}  // namespace orrery
