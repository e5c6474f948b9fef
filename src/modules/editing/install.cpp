#include "modules/editing/editing.h"

namespace orrery {

void installEditing(Module& module) {
  addEditing(module);
  addFrames(module);
  addOverview(module);
  addPreview(module);
  addReflection(module);
  addTileEditing(module);
}

}  // namespace orrery
