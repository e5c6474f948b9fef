#include "core/engine/inventory.h"
#include "core/scene/game_wide.h"
#include "modules/flow/fade.h"
#include "modules/flow/flow.h"
#include "modules/flow/states.h"

namespace orrery {
namespace {

/// Before the first tick there is nothing to fade out.
bool isOpening(const Engine& engine) { return engine.tick == 0 && !engine.schedule.isTicking(); }

Status showFading(Engine& engine, const Node& target, const Value& options) {
  return showWithFade(engine.world, engine.screens, target, options, isOpening(engine));
}

double fadeOpacity(const World& world, double alpha) {
  const Fade* fade = findGameWide<Fade>(world);
  return fade != nullptr ? std::lerp(fade->before, fade->opacity, alpha) : 0;
}

std::string fadeColor(const World& world) { return formatColor(findGameWide<Fade>(world)->color); }

Status requestChange(const Engine& engine, StateMachine& states, std::string_view kind, std::string_view name,
                     Value value, const Value& options) {
  return states.request(kind, name, std::move(value), options, isOpening(engine));
}

size_t stateCount(const StateMachine& states) { return states.stack().size(); }
double stateSerial(const StateMachine& states, size_t depth) {
  return states.stack()[depth]["serial"].number();
}
std::string_view stateName(const StateMachine& states, size_t depth) {
  return states.stack()[depth]["name"].string();
}
const Value& stateParams(const StateMachine& states, size_t depth) { return states.stack()[depth]["params"]; }
void setStateParams(StateMachine& states, size_t depth, Value params) {
  states.stack()[depth].set("params", std::move(params));
}

void callState(Schedule& schedule, const StateMachine& states, StateHook hook) {
  if (!states.stack().empty()) schedule.request(static_cast<uint32_t>(hook));
}

/// A change may stop a scene, whose entities would then miss what is on its way to them.
bool deliverBeforeChange(Schedule& schedule, const StateMachine& states) {
  return (schedule.isInMessageRound() || states.isDue()) && schedule.deliverMessage();
}

bool makeChange(Schedule& schedule, StateMachine& states) {
  const auto hook = states.advance(schedule.beginRound());
  if (!hook) return false;
  schedule.noteSwitch();
  callState(schedule, states, *hook);
  return true;
}

/// A state whose change is waiting for a fade is no longer updated.
void updateState(Schedule& schedule, const StateMachine& states) {
  if (!states.hasWaiting() || states.isDue()) callState(schedule, states, StateHook::update);
}

void tellState(Schedule& schedule, const StateMachine& states) {
  callState(schedule, states, StateHook::onMessage);
}

void advanceFade(Engine& engine) {
  if (updateFade(engine.world, engine.screens, 1 / engine.settings.tickRate)) engine.schedule.noteSwitch();
}

void listStates(InventoryWriter& writer, const World& world, const Node* owner, double lastSerial) {
  if (owner != nullptr) return;
  for (const Value& entry : world.service<StateMachine>().stack()) {
    if (entry["serial"].number() > lastSerial)
      writer.addSerial("state", entry["name"].string(), entry["serial"].number(), Id::none);
  }
}

constexpr InventoryPart statesInInventory{listStates};

}  // namespace

void addStates(Module& module) {
  module.component<Fade>();
  module.component<States>();
  module.service<StateMachine>();
  module.extend(statesInInventory);

  module.step<&advanceFade>(Stage::afterCameras, WhilePaused::runs);
  for (const Stage stage : {Stage::begin, Stage::afterCameras}) {
    module.step<&deliverBeforeChange>(stage, WhilePaused::runs);
    module.step<&makeChange>(stage, WhilePaused::runs);
  }
  module.step<&makeChange>(Stage::opening);
  module.step<&updateState>(Stage::beforeUpdate, WhilePaused::runs);
  module.step<&tellState>(Stage::broadcast);

  module.function<&showFading>("show", "target options").recordedAs("screen.show");
  module.function<&fadeOpacity>("fadeOpacity", "alpha");
  module.function<&fadeColor>("fadeColor");
  module.function<&StateMachine::define>("defineState", "name definition").recordedAs("state.define");
  module.function<&requestChange>("changeState", "kind name value options").recordedAs("state.change");
  module.function<&stateCount>("stateCount");
  module.function<&stateSerial>("stateSerial", "depth");
  module.function<&stateName>("stateName", "depth");
  module.function<&stateParams>("stateParams", "depth");
  module.function<&setStateParams>("setStateParams", "depth params").recordedAs("state.setParams");
  module.function<&StateMachine::result>("stateResult");
}

}  // namespace orrery
