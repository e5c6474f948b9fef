#pragma once

#include <span>
#include <vector>

#include "modules/physics/solver/rig_solver.h"
#include "modules/physics/solver/stacks.h"

class b2Joint;

namespace orrery {

/// The iterations of one step or substep, after its warm start.
void solveVelocities(b2ContactSolver& contacts, std::span<JointConstraint> joints,
                     std::span<const Support> stacks, int iterations);

/// Takes an island that has joints, or a bonded stack, through a step, in as many substeps as they need, so
/// that no other body pays for them or moves differently. Contacts keep the points and normals that they had
/// at the start.
class Substeps {
 public:
  /// The contact solver has its constraints ready, and holds the bodies' positions and velocities.
  Substeps(std::span<b2Body* const> bodies, std::span<b2Joint* const> joints, b2ContactSolver& contacts,
           Vec2 gravity);

  /// Moves the bodies, and leaves the impulses of the whole step in the contact solver.
  void run(std::span<const Support> stacks);
  /// Moves the bodies back towards where the joints hold, after the contacts have. Gives whether they held.
  bool correctJoints();

 private:
  [[nodiscard]] double wantedCount() const;
  void accelerate(int count);
  void move();
  /// Gives whether they all hold.
  bool measureJoints();
  void storePositions();

  std::span<b2Body* const> box2dBodies_;
  b2ContactSolver& contacts_;
  std::vector<IslandBody> bodies_;
  std::vector<JointConstraint> joints_;
  RigSolver rig_;
  double stepSeconds_;
  /// Of a substep.
  double seconds_ = 0;
};

}  // namespace orrery
