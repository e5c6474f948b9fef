#include "bindings/session.h"

#include <cstddef>

namespace orrery::bindings {
namespace {

// web/bridge/layout.ts reads these structs by the same numbers.
static_assert(offsetof(Node, id) == 0 && offsetof(Node, slot) == 4 && offsetof(Node, kind) == 8);
static_assert(offsetof(Node, life) == 9 && offsetof(Node, active) == 10 && offsetof(Node, parent) == 16);
static_assert(offsetof(Node, firstChild) == 20 && offsetof(Node, next) == 24 && offsetof(Node, layer) == 32);
static_assert(offsetof(Node, firstRow) == 40 && offsetof(Node, name) == 52);
static_assert(offsetof(Row, stamp) == 0 && offsetof(Row, type) == 4 && offsetof(Row, flags) == 6);
static_assert(offsetof(Row, placeInPage) == 7 && offsetof(Row, owner) == 8 && offsetof(Row, next) == 12);
static_assert(sizeof(Row) == 16 && Page::rowCount == 256);
static_assert(offsetof(Page, anyMarks) == 256 && offsetof(Page, number) == 260 && sizeof(Page) == 264);
static_assert(offsetof(Batch, kind) == 0 && offsetof(Batch, hook) == 1 && offsetof(Batch, count) == 4);
static_assert(offsetof(Batch, rows) == 8 && offsetof(Batch, dt) == 16);

constexpr uint8_t failedSignal = 1;
constexpr uint8_t assetsSignal = 2;

Engine* theEngine = nullptr;
/// JavaScript looks at this after every call.
uint8_t signals = 0;
Status failure;
Value wantedAssets;

Value diagnosticToValue(const Diagnostic& diagnostic) {
  Value value = placeToValue(diagnostic.place);
  value.append("code", codeName(diagnostic.code));
  value.append("message", diagnostic.message());
  return value;
}

uintptr_t signalsAddress() { return addressOf(&signals); }

std::string takeFailure() {
  signals &= ~failedSignal;
  return writeJson(diagnosticToValue(failure.error()));
}

std::string takeWantedAssets() {
  signals &= ~assetsSignal;
  return writeJson(std::exchange(wantedAssets, {}));
}

std::string takeProblems() {
  Value problems;
  for (const Diagnostic& problem : std::exchange(world().problems, {}))
    problems.push(diagnosticToValue(problem));
  for (const Diagnostic& warning : std::exchange(engine().warnings.waiting, {}))
    problems.push(diagnosticToValue(warning)).append("isWarning", true);
  return writeJson(problems);
}

/// Returning even an empty string would allocate.
bool hasProblems() { return !world().problems.empty() || !engine().warnings.waiting.empty(); }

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
  return EngineSettings{size.vector(), tickRate.number(), hasher.digest()};
}

/// Gives the settings in canonical form.
std::string openGame(const std::string& options) {
  auto settings = readSettings(fromJavaScript(options));
  if (!succeeded(settings.takeStatus())) return {};
  theEngine = new Engine(*settings);
  return writeJson(Value::object({{"size", settings->size}, {"tickRate", settings->tickRate}}));
}

std::string suggest(const std::string& name, const std::string& candidates) {
  return suggestion(name, split(candidates, "\n"));
}

}  // namespace

Engine& engine() { return *theEngine; }

bool succeeded(Status status) {
  if (status) return true;
  failure = std::move(status);
  signals |= failedSignal;
  return false;
}

uintptr_t nodeOrFailure(Result<Node*> result) {
  return succeeded(result.takeStatus()) ? addressOf(*result) : 0;
}

Value fromJavaScript(const std::string& json) {
  if (json.empty()) return {};
  // The encoder refuses whatever would not parse.
  return std::move(*parseJson(json, {}, JsonDialect::generated));
}

Value placeToValue(const Place& place) {
  Value value = Value::object();
  if (!place.file.empty()) value.append("file", place.file);
  if (place.position.line != 0) value.append("line", place.position.line);
  if (place.position.column != 0) value.append("column", place.position.column);
  return value;
}

Value needToValue(std::string_view path, const Place& askedAt, bool isMap) {
  Value need = Value::object({{"path", path}, {"askedAt", placeToValue(askedAt)}});
  if (isMap) need.append("type", "map");
  return need;
}

AssetWatch::AssetWatch() { world().schema.assetPaths.takeMentions(); }

AssetWatch::~AssetWatch() {
  AssetPaths& paths = world().schema.assetPaths;
  for (const auto& [id, place] : paths.takeMentions()) {
    if ((signals & failedSignal) != 0) continue;
    // One that is loaded may only be there for an atlas or a map, and must now outlast it.
    if (engine().assets.find(id) != nullptr && !engine().assets.announced.insert(id).second) continue;
    wantedAssets.push(needToValue(paths.path(id), place));
    signals |= assetsSignal;
  }
}

EMSCRIPTEN_BINDINGS(session) {
  emscripten::function("signalsAddress", &signalsAddress);
  emscripten::function("takeFailure", &takeFailure);
  emscripten::function("takeWantedAssets", &takeWantedAssets);
  emscripten::function("hasProblems", &hasProblems);
  emscripten::function("takeProblems", &takeProblems);
  emscripten::function("openGame", &openGame);
  emscripten::function("suggest", &suggest);
}

}  // namespace orrery::bindings
