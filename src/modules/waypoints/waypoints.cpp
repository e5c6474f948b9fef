#include "modules/waypoints/waypoints.h"

#include "core/scene/glides.h"
#include "core/scene/shape.h"

namespace orrery {

void Waypoints::update(World& world, Node& owner, double dt) {
  const Node* guide = world.find(path);
  const Shape* shape = guide != nullptr && guide->is(NodeKind::entity) ? world.get<Shape>(*guide) : nullptr;
  const auto stops = (shape != nullptr ? shape->points : points).items();
  const auto count = static_cast<int32_t>(stops.size());
  if (count == 0 || finished || speed == 0 || !owner.is(NodeKind::entity)) return;

  // Time left over at a point goes into the next leg. The bound ends a route that has no length.
  auto& glides = world.service<Glides>();
  const Vec2 start = glides.headingOf(owner);
  Vec2 position = start;
  for (int32_t legs = 0; legs <= 2 * count && !finished; ++legs) {
    const double rest = std::min(waitLeft, dt);
    waitLeft -= rest;
    dt -= rest;
    if (dt <= 0) break;

    next = std::min(next, count - 1);
    Vec2 goal = stops[next].vector();
    if (shape != nullptr) goal = parentPose(owner).unapply(worldPose(*guide).apply(goal));
    const double needed = length(goal - position) / speed;
    if (needed > dt) {
      position += (goal - position) * (dt / needed);
      break;
    }
    position = goal;
    dt -= needed;
    arrive(world, owner, count);
  }
  if (position != start) glides.move(owner, position, position - start);
}

void Waypoints::arrive(World& world, const Node& owner, int32_t count) {
  if (!message.empty()) world.messages.push_back({owner.id, message, Value::object({{"index", next}})});
  waitLeft = wait;
  if (next == (returning ? 0 : count - 1)) {
    finished = route == Route::once || count == 1;
    if (finished) return;
    if (route == Route::pingPong) returning = !returning;
  }
  next = (next + (returning ? count - 1 : 1)) % count;
}

}  // namespace orrery
