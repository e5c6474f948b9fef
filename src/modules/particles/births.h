#pragma once

#include "core/base/matrix.h"
#include "modules/particles/emitter_program.h"
#include "modules/particles/swarm.h"

namespace orrery::particles {

/// Where particles are born.
struct Source {
  /// From the space of the initializers to that of the particles.
  Matrix place;
  /// How fast that is moving, so that those born early in a step start further back.
  Vec2 velocity{};
};

/// Adds `count` particles that were born `age` seconds before the end of a step of `dt`.
void giveBirth(Swarm& swarm, const Initializers& born, const Source& source, Random& random, size_t count,
               double age, double dt);

/// Takes the living into another space, as if they had been born there.
void changeSpace(Swarm& swarm, const Matrix& toNew);

}  // namespace orrery::particles
