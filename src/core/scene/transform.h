#pragma once

#include <cmath>

#include "core/base/geometry.h"
#include "core/world/world.h"

namespace orrery {

/// Every entity and camera has one, as its first component.
struct Transform {
  Vec2 position{};
  double rotation = 0;
  Vec2 scale{1, 1};
  double z = 0;

  [[nodiscard]] Pose pose() const { return {position, rotation, scale}; }
  void setPose(const Pose& pose) {
    position = pose.position;
    rotation = pose.rotation;
    scale = pose.scale;
  }
};

template <>
inline constexpr auto describe<Transform> = Description{
    "Transform", "Where an entity is, relative to its parent.",
    fields(field<&Transform::position>("position", "Pixels; y points down."),
           field<&Transform::rotation>("rotation", "Radians, clockwise.").angle(),
           field<&Transform::scale>("scale", "Along the entity's own axes; a negative one mirrors."),
           field<&Transform::z>("z", "Higher is drawn later within the layer. It adds to the parent's."))};

/// The node must be an entity or a camera that is not dead.
inline const Transform& transformOf(const Node& node) { return node.firstRow->as<Transform>(); }

/// Exact at any moment, even right after an ancestor was written: it walks up the tree.
Pose worldPose(const Node& node);

/// The world pose of the node's parent entity, or the identity.
Pose parentPose(const Node& node);

/// A pose that is not finite could be neither saved nor loaded.
inline bool isFinite(const Pose& pose) {
  return std::isfinite(pose.position.x) && std::isfinite(pose.position.y) && std::isfinite(pose.rotation) &&
         std::isfinite(pose.scale.x) && std::isfinite(pose.scale.y);
}

/// Sets the entity's position in world space, whatever its parents' transforms are.
Status moveInWorld(World& world, Node& entity, Vec2 position);

/// Moves an entity under another entity or to the top of a layer, of any scene, keeping its world pose.
Status moveEntity(World& world, Node& entity, Node& parent);

}  // namespace orrery
