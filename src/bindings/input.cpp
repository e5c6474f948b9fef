#include "bindings/session.h"
#include "engine/picking.h"

namespace orrery::bindings {
namespace {

Input& input() { return engine().input; }

uint32_t numberOrFailure(Result<uint32_t> result) { return succeeded(result.takeStatus()) ? *result : 0; }
double along(Vec2 point, uint32_t axis) { return axis == 0 ? point.x : point.y; }

void receive(uint32_t channel, double x, double y) { succeeded(input().receive(channel, {x, y})); }
void holdInput(uint32_t channel, double x, double y) { succeeded(input().hold(world(), channel, {x, y})); }
double latestInput(uint32_t channel, uint32_t axis) { return along(input().latest(channel), axis); }

void bindActions(const std::string& actions) { succeeded(input().bind(fromJavaScript(actions))); }
std::string boundActions() { return writeJson(input().bindings()); }
void rebind(const std::string& request) { succeeded(input().rebind(fromJavaScript(request))); }
std::string rebinding() { return std::string(input().rebinding()); }
bool claimsCode(uint32_t code, bool isShortcut) { return input().claims(code, isShortcut); }
double deadZone() { return input().deadZone(); }
void setDeadZone(const std::string& share) { succeeded(input().setDeadZone(fromJavaScript(share))); }

uint32_t inputSignal(const std::string& name, uint32_t pad) {
  return numberOrFailure(input().signalNamed(name, pad));
}
uint32_t inputCode(const std::string& name) { return numberOrFailure(codes::named(name)); }
uint32_t inputState(uint32_t signal) { return input().signal(signal).state; }
double inputValue(uint32_t signal) { return input().signal(signal).value; }
double scrolled(uint32_t axis) { return along(input().devices().scrolled(), axis); }

/// A touch, or else the mouse or first finger.
Vec2 pointOf(uint32_t pointer) {
  return pointer < mousePointer ? input().devices().positionOf(pointer) : input().devices().pointer();
}

double pointerAxis(uint32_t pointer, uint32_t axis, bool inWorld) {
  return along(inWorld ? engine().screens.toWorld(pointOf(pointer)) : pointOf(pointer), axis);
}

uintptr_t pointerSection(uint32_t pointer) { return addressOf(sectionAt(engine(), pointOf(pointer))); }

std::string pick(double x, double y, bool withColliders, bool all) {
  Value hits = Value::array();
  for (const Hit& hit : pickAll(engine(), {x, y}, withColliders)) {
    hits.push(describeHit(world(), hit, {x, y}));
    if (!all) break;
  }
  return writeJson(hits);
}

// web/runtime/input-channels.ts relies on these.
static_assert(codes::firstWheel == 260 && codes::firstPad == 264 && codes::firstTouch == 389 &&
              codes::firstConnection == 399 && codes::firstModifierKey == 15);

}  // namespace

EMSCRIPTEN_BINDINGS(input) {
  emscripten::function("input", &receive);
  emscripten::function("holdInput", &holdInput);
  emscripten::function("latestInput", &latestInput);
  emscripten::function("bindActions", &bindActions);
  emscripten::function("boundActions", &boundActions);
  emscripten::function("rebind", &rebind);
  emscripten::function("rebinding", &rebinding);
  emscripten::function("claimsCode", &claimsCode);
  emscripten::function("deadZone", &deadZone);
  emscripten::function("setDeadZone", &setDeadZone);
  emscripten::function("inputSignal", &inputSignal);
  emscripten::function("inputCode", &inputCode);
  emscripten::function("inputState", &inputState);
  emscripten::function("inputValue", &inputValue);
  emscripten::function("scrolled", &scrolled);
  emscripten::function("pointerAxis", &pointerAxis);
  emscripten::function("pointerSection", &pointerSection);
  emscripten::function("pick", &pick);
}

}  // namespace orrery::bindings
