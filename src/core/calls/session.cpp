#include "core/calls/calls.h"

namespace orrery::calls {
namespace {

Value diagnosticToValue(const Diagnostic& diagnostic) {
  Value value = placeToValue(diagnostic.place);
  value.append("code", codeName(diagnostic.code));
  value.append("message", diagnostic.message());
  return value;
}

const uint8_t* flagsAddress() { return &session.flags; }

Value takeFailure() {
  session.clear(CallFlag::failed);
  return diagnosticToValue(session.failure.error());
}

Value takeWantedAssets() {
  session.clear(CallFlag::assets);
  return std::exchange(session.wantedAssets, {});
}

Value takeProblems(World& world, Warnings& warnings) {
  Value problems;
  for (const Diagnostic& problem : std::exchange(world.problems, {}))
    problems.push(diagnosticToValue(problem));
  for (const Diagnostic& warning : std::exchange(warnings.waiting, {}))
    problems.push(diagnosticToValue(warning)).append("isWarning", true);
  return problems;
}

/// Returning even an empty string would allocate.
bool hasProblems(const World& world, const Warnings& warnings) {
  return !world.problems.empty() || !warnings.waiting.empty();
}

/// The optional modules that this wasm holds, with repeats.
Value linkedModuleNames() {
  Value names = Value::array();
  for (const Module& module : linkedModules()) {
    if (!module.option.empty()) names.push(module.option);
  }
  return names;
}

/// The names of the options of `createGame` that modules read.
Value moduleOptions() {
  Value names = Value::array();
  for (const Module& module : linkedModules()) {
    for (const auto& [field, byDefault] : module.gameOptions) names.push(field.name);
  }
  return names;
}

Status readModuleOptions(const Value& given, EngineSettings& settings) {
  for (const Module& module : linkedModules()) {
    for (const auto& [field, byDefault] : module.gameOptions) {
      if (given[field.name].isNull()) continue;
      ORRERY_ASSIGN(Value value, parseField(field, given[field.name], {}));
      settings.options.append(field.name, std::move(value));
    }
  }
  return {};
}

Result<EngineSettings> readSettings(const Value& options) {
  const auto read = [&](const Field& field) { return parseField(field, options[field.name], {}); };
  ORRERY_ASSIGN(const Value size, read({.name = "size", .type = FieldType::vector2, .min = 1, .max = 16384}));
  ORRERY_ASSIGN(const Value tickRate, read({.name = "tickRate", .min = 1, .max = 1000}));
  const Value& seed = options["seed"];
  if (!seed.isNumber() && !seed.isString()) {
    return fail(Code::invalidValue, "seed must be a number or text, not ", seed.describe(), ".");
  }
  Hasher hasher;
  seed.hash(hasher);
  EngineSettings settings{size.vector(), tickRate.number(), hasher.digest(), options["absent"]};
  ORRERY_TRY(readModuleOptions(options, settings));
  return settings;
}

/// Gives the settings in canonical form.
Result<Value> openGame(const Value& options) {
  ORRERY_ASSIGN(EngineSettings settings, readSettings(options));
  session.engine = new Engine(std::move(settings));
  return Value::object(
      {{"size", session.engine->settings.size}, {"tickRate", session.engine->settings.tickRate}});
}

std::string suggest(std::string_view name, std::string_view candidates) {
  return suggestion(name, split(candidates, "\n"));
}

/// What is recorded, as [function, its name in a recording, its letters].
Value listChanges() {
  Value changes = Value::array();
  for (const Module& module : linkedModules()) {
    for (const Function& each : module.functions) {
      if (each.change != nullptr) changes.push(Value::array({each.name, each.change, each.letters}));
    }
    for (const ComponentEntry& component : module.components) {
      for (const Method& method : component.methods) {
        if (method.changes)
          changes.push(Value::array({method.fullName, method.fullName, method.function.letters}));
      }
    }
  }
  return changes;
}

}  // namespace

void addSession(Module& module) {
  module.function<&flagsAddress>("flagsAddress");
  module.function<&takeFailure>("takeFailure");
  module.function<&takeWantedAssets>("takeWantedAssets");
  module.function<&hasProblems>("hasProblems");
  module.function<&takeProblems>("takeProblems");
  module.function<&linkedModuleNames>("linkedModuleNames");
  module.function<&moduleOptions>("moduleOptions");
  module.function<&openGame>("openGame", "options");
  module.function<&suggest>("suggest", "name candidates");
  module.function<&listChanges>("listChanges");
}

}  // namespace orrery::calls
