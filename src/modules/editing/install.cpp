#include "modules/editing/editing.h"

namespace orrery {

void installEditing(Module& module) {
  addEditing(module);
  addOverview(module);
  addReflection(module);
}

}  // namespace orrery
