#pragma once

#include "core/base/matrix.h"
#include "modules/particles/emitter_program.h"
#include "modules/particles/swarm.h"

namespace orrery::particles {

/// The ways into the space that an emitter's particles are kept in.
struct Spaces {
  Matrix fromEntity;
  Matrix fromScene;
};

/// Ages the particles by one step, and runs the program's actions on them in order.
void runActions(Swarm& swarm, const EmitterProgram& program, const Spaces& spaces, Random& random, double dt);

}  // namespace orrery::particles
