#include "bindings/session.h"
#include "flow/fade.h"
#include "flow/pace.h"
#include "flow/tile_paths.h"
#include "flow/timers.h"
#include "scene/shake.h"

namespace orrery::bindings {
namespace {

/// In the order of web/runtime/game.ts.
double readPace(uint32_t part) {
  const Pace* found = findGameWide<Pace>(world());
  const Pace pace = found != nullptr ? *found : Pace{};
  if (part == 0) return pace.timeScale;
  return part == 1 ? static_cast<double>(pace.paused) : engine().time();
}

/// What this tick simulates or, between ticks, the next.
double stepSeconds() {
  if (engine().schedule.isTicking()) return engine().dt();
  const Pace* pace = findGameWide<Pace>(world());
  return (pace != nullptr ? pace->rate() : 1) / engine().settings.tickRate;
}

void writePace(const std::string& json) {
  Record record(world().type<Pace>());
  if (const Pace* pace = findGameWide<Pace>(world())) record.as<Pace>() = *pace;
  if (succeeded(record.setAll(fromJavaScript(json), {}, world().schema.assetPaths)))
    gameWide<Pace>(world()) = record.as<Pace>();
}

/// 0 is the game.
Node& ownerOf(uint32_t id) { return id == 0 ? gameNode(world()) : nodeOf(id); }

double beginTimer(uint32_t owner, double state, const std::string& options) {
  // The game's timeScale must be there for a tween to find.
  Row* added = owner == 0 && findGameWide<Pace>(world()) == nullptr
                   ? &world().add(ownerOf(0), world().type<Pace>(), world().type<Pace>().defaults.data())
                   : nullptr;
  auto serial = engine().schedule.storms().startTimer(ownerOf(owner), state, fromJavaScript(options));
  if (succeeded(serial.takeStatus())) return *serial;
  if (added != nullptr) world().remove(*added);
  return 0;
}

void replaceEarlier(uint32_t owner) { replaceEarlierTimers(world(), ownerOf(owner)); }

Timer* timerAt(uint32_t owner, double serial) {
  const Node* node = owner == 0 ? &ownerOf(0) : world().find(static_cast<Id>(owner));
  for (Timer& timer : node != nullptr ? timersOf(world(), *node) : std::span<Timer>()) {
    if (timer.serial == serial) return &timer;
  }
  return nullptr;
}

double findTimer(uint32_t owner, double state, const std::string& name) {
  for (const Timer& timer : timersOf(world(), ownerOf(owner))) {
    if (timer.state == state && timer.answersTo(name)) return timer.serial;
  }
  return 0;
}

/// In the order of web/runtime/timers.ts; -1 once it has ended.
double readTimer(uint32_t owner, double serial, uint32_t part) {
  const Timer* timer = timerAt(owner, serial);
  if (timer == nullptr) return -1;
  if (part == 0) return timer->paused ? 1 : 0;
  return part == 1 ? timer->remaining(engine().settings.tickRate) : timer->period();
}

void pauseTimer(uint32_t owner, double serial, bool paused) {
  if (Timer* timer = timerAt(owner, serial)) timer->paused = paused;
}

void cancelTimer(uint32_t owner, double serial) {
  if (timerAt(owner, serial) != nullptr)
    cancelTimers(world(), ownerOf(owner), [&](const Timer& timer) { return timer.serial == serial; });
}

void cancelNamedTimers(uint32_t owner, double state, const std::string& name) {
  cancelTimers(world(), ownerOf(owner), [&](const Timer& timer) {
    return timer.state == state && (name.empty() || timer.answersTo(name));
  });
}

/// Before the first tick there is nothing to fade out.
bool isOpening() { return engine().tick == 0 && !engine().schedule.isTicking(); }

void showFading(uint32_t target, const std::string& options) {
  succeeded(showWithFade(world(), engine().screens, nodeOf(target), fromJavaScript(options), isOpening()));
}

double fadeOpacity(double alpha) {
  const Fade* fade = findGameWide<Fade>(world());
  return fade != nullptr ? std::lerp(fade->before, fade->opacity, alpha) : 0;
}

std::string fadeColor() { return formatColor(findGameWide<Fade>(world())->color); }

void defineState(const std::string& name, const std::string& definition) {
  succeeded(engine().states.define(name, fromJavaScript(definition)));
}

void changeState(const std::string& kind, const std::string& name, const std::string& value,
                 const std::string& options) {
  succeeded(engine().states.request(kind, name, fromJavaScript(value), fromJavaScript(options), isOpening()));
}

uint32_t stateCount() { return engine().states.stack().size(); }
double stateSerial(uint32_t depth) { return engine().states.stack()[depth]["serial"].number(); }
std::string stateName(uint32_t depth) { return std::string(engine().states.stack()[depth]["name"].string()); }
std::string stateParams(uint32_t depth) { return writeJson(engine().states.stack()[depth]["params"]); }
std::string stateResult() { return writeJson(engine().states.result()); }
void openStates() { engine().schedule.openStates(); }

void setStateParams(uint32_t depth, const std::string& params) {
  engine().states.stack()[depth].set("params", fromJavaScript(params));
}

void shake(uint32_t camera, const std::string& options) {
  const double seed = static_cast<double>(engine().tick) + camera / 1024.0;
  succeeded(shakeCamera(world(), nodeOf(camera), fromJavaScript(options), seed));
}

/// As [[x, y], …], or empty text.
std::string pathBetween(uint32_t entity, const std::string& options) {
  auto path = findTilePath(world(), nodeOf(entity), fromJavaScript(options));
  std::string list;
  if (!succeeded(path.takeStatus()) || path->empty()) return list;
  for (const Cell cell : *path) list += concat(list.empty() ? "[[" : ",[", cell.x, ",", cell.y, "]");
  return list + "]";
}

}  // namespace

EMSCRIPTEN_BINDINGS(flow) {
  emscripten::function("readPace", &readPace);
  emscripten::function("stepSeconds", &stepSeconds);
  emscripten::function("writePace", &writePace);
  emscripten::function("beginTimer", &beginTimer);
  emscripten::function("replaceEarlierTimers", &replaceEarlier);
  emscripten::function("findTimer", &findTimer);
  emscripten::function("readTimer", &readTimer);
  emscripten::function("pauseTimer", &pauseTimer);
  emscripten::function("cancelTimer", &cancelTimer);
  emscripten::function("cancelNamedTimers", &cancelNamedTimers);
  emscripten::function("show", &showFading);
  emscripten::function("fadeOpacity", &fadeOpacity);
  emscripten::function("fadeColor", &fadeColor);
  emscripten::function("defineState", &defineState);
  emscripten::function("changeState", &changeState);
  emscripten::function("stateCount", &stateCount);
  emscripten::function("stateSerial", &stateSerial);
  emscripten::function("stateName", &stateName);
  emscripten::function("stateParams", &stateParams);
  emscripten::function("setStateParams", &setStateParams);
  emscripten::function("stateResult", &stateResult);
  emscripten::function("openStates", &openStates);
  emscripten::function("shakeCamera", &shake);
  emscripten::function("findPath", &pathBetween);
}

}  // namespace orrery::bindings
