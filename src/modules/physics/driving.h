#pragma once

#include "core/scene/glides.h"
#include "modules/physics/body_sync.h"

// How physics follows the engine's own movers: Motion, tweens, Waypoints and a kinematic Body's velocity.
namespace orrery {

/// Turns what Motion has just done to each character into a glide, which is left to physics.
void takeBackMotion(World& world, Glides& glides, double dt);

/// Gives each character the glide that its CharacterController is to make.
void handOverGlides(World& world, const Glides& glides, const BodySync& bodySync, double dt);

/// Decides where this tick's movement starts, for a rigid that does not move itself. What glides carries and
/// sweeps things along; what jumps only appears somewhere else.
void tellJumpFromGlide(const World& world, const Glides& glides, Rigid& rigid, double dt);

}  // namespace orrery
