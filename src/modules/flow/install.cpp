#include "modules/flow/activation.h"
#include "modules/flow/easing.h"
#include "modules/flow/fade.h"
#include "modules/flow/flow.h"
#include "modules/flow/scene_link.h"
#include "modules/flow/states.h"
#include "modules/flow/track.h"

namespace orrery {

void installFlow(Module& module) {
  addTimers(module);
  addWaitingSteps(module);
  addStates(module);
  module.options(fadeOptions);
  module.constants("stateHookNames", nameList(stateHookNames));
  module.constants("easings", nameList(easingNames, "\n"));
  Value movable = Value::array();
  for (const FieldType type : movableTypes) movable.push(fieldTypeNames[static_cast<size_t>(type)]);
  module.constants("movableTypes", std::move(movable));
  module.component<Activation>();
  addSceneLinks(module);
  // After states have changed and before the first commit, so that what is far away does not even start.
  module.step<&updateActivations>(Stage::begin);
  module.step<&holdBackFarOff>(Stage::beforeStart);
}

}  // namespace orrery
