#include "core/scene/motion.h"

#include "core/scene/transform.h"

namespace orrery {

void applyMotion(World& world, double dt) {
  world.pool<Motion>().forEach([&](const Row& row) {
    const auto& motion = row.as<Motion>();
    if (!row.is(Row::running | Row::onEntity)) return;
    if (motion.velocity == Vec2{} && motion.angularVelocity == 0) return;
    auto& transform = world.touch<Transform>(*row.owner);
    const Pose next{transform.position + motion.velocity * dt,
                    transform.rotation + motion.angularVelocity * dt};
    // Stop before the pose overflows.
    if (!isFinite(next)) return;
    transform.position = next.position;
    transform.rotation = next.rotation;
  });
}

}  // namespace orrery
