#pragma once

#include "core/scene/glides.h"
#include "modules/physics/body_sync.h"

// How physics follows the engine's own movers: Motion, tweens, Waypoints and a kinematic Body's velocity.
namespace orrery {

/// Undoes what Motion has just done to each character, and leaves the move to physics as a glide.
void takeBackMotion(World& world, Glides& glides, double dt);

/// Gives each character the glide that its CharacterController is to make.
void handOverGlides(World& world, const Glides& glides, const BodySync& bodySync, double dt);

/// Decides where this tick's movement starts, for a rigid that physics does not move. A rigid that glides
/// carries and pushes things on its way; one that is teleported does not.
void tellJumpFromGlide(const World& world, const Glides& glides, Rigid& rigid, double dt);

}  // namespace orrery
