#pragma once

#include "core/scene/placements.h"
#include "core/world/viewpoint.h"

namespace orrery {

/// Its centre and rotation are its node's Transform.
struct Camera {
  Vec2 size{};
  double zoom = 1;
  Id target = Id::none;
  Vec2 offset{};
  Vec2 deadZone{};
  double smoothing = 0;
  Vec2 boundsOrigin{};
  Vec2 boundsSize{};
  int32_t player = 0;

  /// The part of the world that it shows, before rotation.
  [[nodiscard]] Vec2 viewSize() const { return size / zoom; }
  /// The size of the bounding box of the view when it is rotated.
  [[nodiscard]] Vec2 extentAt(double rotation) const;
};

template <>
inline constexpr auto describe<Camera> = Description{
    "Camera", "A view of one scene.",
    fields(
        field<&Camera::size>("size", "The pixels that it captures.").atLeast(1),
        field<&Camera::zoom>("zoom", "Above 1 it shows less of the world, larger.").range(1e-4, 1e4),
        field<&Camera::target>("target", "The entity that it follows."),
        field<&Camera::offset>("offset", "From the target to where it looks."),
        field<&Camera::deadZone>("deadZone", "A box around its centre in which the target moves freely.")
            .atLeast(0),
        field<&Camera::smoothing>("smoothing", "Seconds to close 63% of the gap to the target.").duration(),
        field<&Camera::boundsOrigin>("boundsOrigin", "The top left of the area that it stays within."),
        field<&Camera::boundsSize>("boundsSize", "The size of that area; 0 leaves an axis free.").atLeast(0),
        field<&Camera::player>("player", "Online, the player whose view it is; 0 is everyone's.")
            .range(0, maxPlayers)),
    "", true};

/// Moves each running camera towards its target, and keeps it within its bounds.
void updateCameras(World& world, double dt);

/// Moves a camera the shortest way into its bounds.
void confineCamera(World& world, Node& camera);

/// Puts a camera at once where following would bring it to rest, without interpolation.
void settleCamera(World& world, Placements& placements, Node& camera);

/// Call after moving an entity. It, and each camera that follows it or one of its descendants, jump to their
/// places without interpolation.
void teleport(World& world, Placements& placements, Node& entity);

}  // namespace orrery
