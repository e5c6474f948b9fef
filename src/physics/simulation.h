#pragma once

#include "physics/admission.h"
#include "physics/mirror.h"
#include "physics/physics.h"
#include "physics/touches.h"
#include "physics/walker.h"
#include "scene/glides.h"

namespace orrery {

/// All that Physics hides, and the order of a step.
class Physics::Simulation {
 public:
  Simulation(World& owner, const Assets& assets)
      : world(owner),
        mirror(owner, assets),
        glides(owner, owner.type<Character>(),
               [this](const Node& node) { return mirror.rigidOf(node) != nullptr; }),
        admission(owner) {
    world.provide(glides);
    world.provide(admission);
  }

  void beginMoves();
  void step(double dt);
  Status loadSolvers(const Value& saved);

  World& world;
  Mirror mirror;
  Touches touches;
  Glides glides;
  Admission admission;
  /// Only saves allocations.
  std::vector<Piece> pieces;
  std::vector<Walker::Sweeper> sweepers;
  std::vector<Rigid*> stack;

 private:
  void moveKinematicBodies(double dt);
  bool stepSpace(Space& space, double dt);
  void readGravity(Space& space);
  void solve(Space& space, std::vector<Rigid*>& active, double dt);
  void moveCharacters(std::span<Rigid* const> active, double dt);
  void publishContacts();

  uint64_t stepNumber_ = 0;
};

}  // namespace orrery
