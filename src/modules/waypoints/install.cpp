#include "core/engine/module.h"
#include "modules/waypoints/waypoints.h"

namespace orrery {

void installWaypoints(Module& module) { module.component<Waypoints>(); }

}  // namespace orrery
