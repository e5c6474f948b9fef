#include "core/scene/transform.h"

#include <vector>

namespace orrery {
namespace {

Status checkLocalPose(const World& world, const Node& entity, const Pose& pose) {
  if (isFinite(pose)) return {};
  return fail(Code::limitExceeded, "Cannot move ", world.label(entity),
              " there: its pose relative to its parent would be too large for a number.");
}

}  // namespace

Pose worldPose(const Node& node) {
  const Pose local = transformOf(node).pose();
  return node.parentEntity() == nullptr ? local : compose(parentPose(node), local);
}

Pose parentPose(const Node& node) {
  const Node* parent = node.parentEntity();
  if (parent == nullptr) return {};
  if (parent->parentEntity() == nullptr) return transformOf(*parent).pose();
  // Poses have no shear, so they must be composed from the root down. A list avoids recursion on a deep tree.
  static std::vector<const Node*> ancestors;
  ancestors.clear();
  for (; parent != nullptr; parent = parent->parentEntity()) ancestors.push_back(parent);
  Pose pose;
  for (size_t i = ancestors.size(); i-- > 0;) pose = compose(pose, transformOf(*ancestors[i]).pose());
  return pose;
}

Status moveInWorld(World& world, Node& entity, Vec2 position) {
  const Vec2 local = parentPose(entity).unapply(position);
  ORRERY_TRY(checkLocalPose(world, entity, {local}));
  world.touch<Transform>(entity).position = local;
  return {};
}

Status moveEntity(World& world, Node& entity, Node& parent) {
  if (entity.parent == &parent) return {};
  if (parent.isWithin(entity)) {
    return fail(Code::cycle, "Making ", world.label(parent), " the parent of ", world.label(entity),
                " would form a cycle: an entity cannot be its own ancestor.");
  }
  const Pose pose = relativeTo(parent.is(NodeKind::entity) ? worldPose(parent) : Pose(), worldPose(entity));
  ORRERY_TRY(checkLocalPose(world, entity, pose));
  world.attach(entity, parent);
  world.touch<Transform>(entity).setPose(pose);
  return {};
}

}  // namespace orrery
