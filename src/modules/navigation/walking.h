#pragma once

#include "modules/navigation/separation.h"
#include "modules/navigation/sites.h"

namespace orrery {

/// Moves all Walkers. Each decides from where they all were, and only then does any move. It keeps nothing
/// from tick to tick but its buffers.
class Walking {
 public:
  void step(World& world, double dt);

 private:
  void plan(World& world, Row& row, double dt);

  Sites sites_;
  std::vector<Agent> agents_;
  Separation separation_;
};

}  // namespace orrery
