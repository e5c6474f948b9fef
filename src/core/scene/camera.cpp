#include "core/scene/camera.h"

namespace orrery {
namespace {

/// A view wider than the bounds is centred on them.
double confine(double centre, double view, double origin, double size) {
  if (size <= 0) return centre;
  return view >= size ? origin + size / 2 : std::clamp(centre, origin + view / 2, origin + size - view / 2);
}

double beyond(double gap, double zone) { return gap - std::clamp(gap, -zone / 2, zone / 2); }

/// `share` is the fraction of the distance to the target to cover.
void moveCamera(World& world, Node& node, const Camera& camera, Vec2 deadZone, double share) {
  const Transform& transform = transformOf(node);
  Vec2 centre = transform.position;
  if (const Node* target = world.find(camera.target); target != nullptr && target->is(NodeKind::entity)) {
    const Vec2 goal = worldPose(*target).position + camera.offset;
    const Vec2 gap = goal - centre;
    const bool exact = share == 1 && deadZone == Vec2{};
    centre = exact ? goal : centre + Vec2{beyond(gap.x, deadZone.x), beyond(gap.y, deadZone.y)} * share;
  }
  const Vec2 extent = camera.extentAt(transform.rotation);
  centre = {confine(centre.x, extent.x, camera.boundsOrigin.x, camera.boundsSize.x),
            confine(centre.y, extent.y, camera.boundsOrigin.y, camera.boundsSize.y)};
  if (centre != transform.position) world.touch<Transform>(node).position = centre;
}

}  // namespace

Vec2 Camera::extentAt(double rotation) const {
  const Vec2 view = viewSize();
  const double cos = std::abs(std::cos(rotation));
  const double sin = std::abs(std::sin(rotation));
  return {view.x * cos + view.y * sin, view.x * sin + view.y * cos};
}

void updateCameras(World& world, double dt) {
  world.pool<Camera>().forEach([&](const Row& row) {
    if (!row.is(Row::running)) return;
    const auto& camera = row.as<Camera>();
    const double share = camera.smoothing > 0 ? 1 - std::exp(-dt / camera.smoothing) : 1;
    moveCamera(world, *row.owner, camera, camera.deadZone, share);
  });
}

void confineCamera(World& world, Node& camera) {
  moveCamera(world, camera, *world.get<Camera>(camera), {}, 0);
}

void settleCamera(World& world, Placements& placements, Node& camera) {
  moveCamera(world, camera, *world.get<Camera>(camera), {}, 1);
  placements.snap(camera);
}

void teleport(World& world, Placements& placements, Node& entity) {
  placements.snap(entity);
  world.pool<Camera>().forEach([&](const Row& row) {
    const Node* target = world.find(row.as<Camera>().target);
    if (target != nullptr && target->isWithin(entity)) settleCamera(world, placements, *row.owner);
  });
}

}  // namespace orrery
