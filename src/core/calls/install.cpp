#include "core/calls/calls.h"

namespace orrery {

void installCalls(Module& module) {
  calls::addSession(module);
  calls::addTicks(module);
  calls::addComponents(module);
  calls::addNodes(module);
  calls::addSpawning(module);
  calls::addSystems(module);
  calls::addScenes(module);
  calls::addInput(module);
  calls::addPlayers(module);
  calls::addRollback(module);
  calls::addLoading(module);
  calls::addSaves(module);
  calls::addDrawing(module);
  calls::addCompositor(module);
}

}  // namespace orrery
