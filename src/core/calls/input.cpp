#include "core/calls/calls.h"
#include "core/engine/picking.h"

namespace orrery::calls {
namespace {

double latestInput(const Input& input, uint32_t channel, uint32_t axis) {
  return along(input.latest(channel), axis);
}
uint32_t inputState(const Input& input, uint32_t signal) { return input.signal(signal).state; }
double inputValue(const Input& input, uint32_t signal) { return input.signal(signal).value; }
double scrolled(const Input& input, uint32_t axis) { return along(input.devices().scrolled(), axis); }

/// A touch, or else the mouse or first finger.
Vec2 pointOf(const Input& input, uint32_t pointer) {
  return pointer < mousePointer ? input.devices().positionOf(pointer) : input.devices().pointer();
}

double pointerAxis(Engine& engine, uint32_t pointer, uint32_t axis, bool inWorld) {
  const Vec2 point = pointOf(engine.input, pointer);
  return along(inWorld ? engine.screens.toWorld(point) : point, axis);
}

const Node* pointerSection(const Engine& engine, uint32_t pointer) {
  return sectionAt(engine, pointOf(engine.input, pointer));
}

Value pick(const Engine& engine, Vec2 point, bool withColliders, bool all) {
  Value hits = Value::array();
  for (const Hit& hit : pickAll(engine, point, withColliders)) {
    hits.push(describeHit(engine.world, hit, point));
    if (!all) break;
  }
  return hits;
}

}  // namespace

void addInput(Module& module) {
  // The one way in for devices and scripts. A channel's number never changes.
  module.function<&Input::receive>("input", "channel value").recordedAs("input");
  module.function<&Input::hold>("holdInput", "channel value").recordedAs("input.hold");
  module.function<&latestInput>("latestInput", "channel axis");
  module.function<&Input::bind>("bindActions", "actions").recordedAs("input.bind");
  module.function<&Input::bindings>("boundActions");
  module.function<&Input::rebind>("rebind", "request").recordedAs("input.rebind");
  module.function<&Input::rebinding>("rebinding");
  module.function<&Input::claims>("claimsCode", "code isShortcut");
  module.function<&Input::deadZone>("deadZone");
  module.function<&Input::setDeadZone>("setDeadZone", "share").recordedAs("input.setDeadZone");
  module.function<&Input::signalNamed>("inputSignal", "name pad");
  module.function<&codes::named>("inputCode", "name");
  module.function<&inputState>("inputState", "signal");
  module.function<&inputValue>("inputValue", "signal");
  module.function<&scrolled>("scrolled", "axis");
  module.function<&pointerAxis>("pointerAxis", "pointer axis inWorld");
  module.function<&pointerSection>("pointerSection", "pointer");
  module.function<&pick>("pick", "point withColliders all");
}

}  // namespace orrery::calls
