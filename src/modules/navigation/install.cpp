#include "core/engine/module.h"
#include "core/scene/transform.h"
#include "modules/maps/levels/level.h"
#include "modules/navigation/walker.h"
#include "modules/navigation/walking.h"

namespace orrery {
namespace {

/// A field's answer as the host reads it.
struct Flow {
  double x = 0;
  double y = 0;
  double cost = 0;
};

// The host's field is only its goal and its options, so it holds across edits, restores and rewinds.
Result<const Flow*> flowAt(const World& world, FlowCache& cache, const Row& row, Vec2 goal,
                           std::string_view options, Vec2 point) {
  static Flow flow;
  ORRERY_ASSIGN(const auto ground, cache.groundOf(world, *row.owner, options));
  const MapGrid& grid = ground->grid.tiles.grid();
  const Pose pose = worldPose(*row.owner);
  const Cell cell = grid.cellAt(pose.unapply(point));
  const FlowField::Way way = ground->fieldTo(wholeCell(goal)).wayFrom(cell);
  const Vec2 toNext = pose.apply(grid.center(way.next)) - point;
  const double distance = length(toNext);
  const Vec2 direction = way.next != cell && std::isnormal(distance) ? toNext / distance : Vec2{};
  flow = {direction.x + 0.0, direction.y + 0.0, way.cost};
  return &std::as_const(flow);
}

Status checkFlowField(const World& world, FlowCache& cache, const Row& row, std::string_view options) {
  return cache.groundOf(world, *row.owner, options).takeStatus();
}

}  // namespace

void installNavigation(Module& module) {
  module.component<Walker>().with(walksOnGround);
  module.service<FlowCache>();
  module.service<Walking>();
  module.step<&Walking::step>(Stage::beforeUpdate);
  module.function<&flowAt>("flowAt", "row goal options point");
  module.function<&checkFlowField>("checkFlowField", "row options");
  module.constants("FlowAt", Value::object({ORRERY_AT(Flow, x), ORRERY_AT(Flow, y), ORRERY_AT(Flow, cost)}));
}

}  // namespace orrery
