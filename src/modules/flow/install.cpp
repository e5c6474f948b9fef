#include "modules/flow/activation.h"
#include "modules/flow/flow.h"

namespace orrery {

void installFlow(Module& module) {
  addTimers(module);
  addStates(module);
  module.component<Activation>();
  // After states have changed and before the first commit, so that what is far away does not even start.
  module.step<&updateActivations>(Stage::begin);
  module.step<&holdBackFarOff>(Stage::beforeStart);
}

}  // namespace orrery
