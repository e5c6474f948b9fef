// The part of Input that binds an action to whatever the player presses next.

#include <algorithm>

#include "core/input/input.h"
#include "core/world/world.h"

namespace orrery {
namespace {

bool namesOnePad(const Action& action) {
  return std::ranges::any_of(action.bindings,
                             [](const Binding& old) { return codes::padOf(old.codes[0]) != 0; });
}

/// With no index, the binding replaces those of the same kind of device, so that a new key leaves the
/// gamepad's button alone.
void place(std::vector<Binding>& bindings, const Binding& chosen, const Value& index) {
  const bool isOfPad = codes::isOfPad(chosen.codes.back());
  std::vector<Binding> kept;
  bool isPlaced = false;
  for (size_t i = 0; i < bindings.size(); ++i) {
    const bool isReplaced = index.isNull() ? codes::isOfPad(bindings[i].codes.back()) == isOfPad
                                           : static_cast<double>(i) == index.number();
    if (!isReplaced && bindings[i].codes != chosen.codes) kept.push_back(bindings[i]);
    if (isReplaced && !std::exchange(isPlaced, true)) kept.push_back(chosen);
  }
  if (!isPlaced) kept.push_back(chosen);
  bindings = std::move(kept);
}

}  // namespace

Status Input::rebind(const Value& request) {
  if (!request.isNull()) {
    const std::string_view action = request["action"].string();
    if (actions_.indexOf(action) == actions_.list.size()) return unknownAction(action, false);
    for (const Value& code : request["cancel"].items()) ORRERY_TRY(codes::named(code.string()));
  }
  request_ = request;
  return {};
}

void Input::capture(World& world, uint32_t code, bool isDown) {
  // A modifier may be the start of a chord, so it is only taken by itself once it is let go.
  if (codes::isModifier(code) || isDown == codes::isModifierKey(code)) return;
  Action& action = actions_.list[actions_.indexOf(rebinding())];
  const Value& wantsPad = request_["isForPad"];
  const bool cancels = (wantsPad.isBoolean() && wantsPad.boolean() != codes::isOfPad(code)) ||
                       std::ranges::any_of(request_["cancel"].items(), [&](const Value& name) {
                         return *codes::named(name.string()) == code;
                       });
  // A gamepad's press arrives twice: as the code for any pad, and then as that pad's own.
  if (!cancels && codes::isOfPad(code) && (codes::padOf(code) != 0) != namesOnePad(action)) return;

  Binding chosen;
  for (uint32_t modifier = codes::firstModifier; isDown && codes::isModifier(modifier); ++modifier) {
    if (swallowed_[modifier]) chosen.codes.push_back(modifier);
  }
  chosen.codes.push_back(code);
  if (!cancels) place(action.bindings, chosen, request_["index"]);
  world.messages.push_back(
      {Id::none, "rebound",
       Value::object({{"action", action.name}, {"binding", cancels ? Value() : chosen.text()}})});
  ++bindingRevision_;
  request_ = {};
}

}  // namespace orrery
