#pragma once

#include "physics/admission.h"
#include "physics/body_sync.h"
#include "physics/character_controller.h"
#include "physics/contact_tracker.h"
#include "physics/physics.h"
#include "scene/glides.h"

namespace orrery {

/// All that Physics hides, and the order of a step.
class Physics::Simulation {
 public:
  Simulation(World& owner, const Assets& assets)
      : world(owner),
        bodySync(owner, assets),
        glides(owner, owner.type<Character>(),
               [this](const Node& node) { return bodySync.rigidOf(node) != nullptr; }),
        admission(owner) {
    world.provide(glides);
    world.provide(admission);
  }

  void beginMoves();
  void step(double dt);
  Status loadSolvers(const Value& saved);

  World& world;
  BodySync bodySync;
  ContactTracker contactTracker;
  Glides glides;
  Admission admission;
  /// Only saves allocations.
  std::vector<Piece> pieces;
  std::vector<CharacterController::Sweeper> sweepers;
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
