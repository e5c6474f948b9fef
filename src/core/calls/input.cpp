#include "core/calls/calls.h"
#include "core/engine/picking.h"

namespace orrery::calls {
namespace {

double latestInput(const Input& input, uint32_t channel, uint32_t axis) {
  return along(input.latest(channel), axis);
}
// In these, player 0 is anyone.
uint32_t inputState(const Players& players, uint32_t signal, uint32_t player) {
  return players.signal(signal, player).state;
}
double inputValue(const Players& players, uint32_t signal, uint32_t player) {
  return players.signal(signal, player).value;
}
double scrolled(const Players& players, uint32_t axis, uint32_t player) {
  return along(players.pointerOf(player).scrolled, axis);
}

/// A touch, or else the mouse or first finger.
Vec2 pointOf(const Players& players, uint32_t pointer, uint32_t player) {
  return pointer < mousePointer ? players.pointer(pointer).position : players.pointerOf(player).position;
}

double pointerAxis(Engine& engine, uint32_t pointer, uint32_t axis, bool inWorld, uint32_t player) {
  const ViewedBy viewed(engine.world, engine.players.viewerFor(player));
  const Vec2 point = pointOf(engine.players, pointer, player);
  return along(inWorld ? engine.screens.toWorld(point) : point, axis);
}

const Node* pointerSection(const Engine& engine, uint32_t pointer, uint32_t player) {
  const ViewedBy viewed(engine.world, engine.players.viewerFor(player));
  return sectionAt(engine, pointOf(engine.players, pointer, player));
}

Value pick(const Engine& engine, Vec2 point, bool withColliders, bool all, uint32_t player) {
  const ViewedBy viewed(engine.world, engine.players.viewerFor(player));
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
  module.function<&inputState>("inputState", "signal player");
  module.function<&inputValue>("inputValue", "signal player");
  module.function<&scrolled>("scrolled", "axis player");
  module.function<&pointerAxis>("pointerAxis", "pointer axis inWorld player");
  module.function<&pointerSection>("pointerSection", "pointer player");
  module.function<&pick>("pick", "point withColliders all player");
}

}  // namespace orrery::calls
