#pragma once

#include <span>

#include "modules/physics/solver/joint_constraint.h"

class b2ContactSolver;
struct b2ContactVelocityConstraint;
struct b2VelocityConstraintPoint;

namespace orrery {

/// How long it takes, in seconds, for most of an island's spare energy and substeps to go when not needed.
inline constexpr double memorySeconds = 0.5;

/// Joints that cannot all hold, or that move too fast to be solved, would feed on their own errors. So
/// through a step, their island is kept to the energy that it began with and that motors and kinematic bodies
/// gave it.
class EnergyBudget {
 public:
  EnergyBudget(std::span<IslandBody> bodies, std::span<JointConstraint> joints, b2ContactSolver& contacts);

  /// Ends the solving of a substep's velocities, and checks them.
  void checkVelocities(double seconds);
  /// Call once the bodies have moved by them, and the joints have been corrected and measured.
  void checkPositions(double seconds);
  /// Leaves what is spare, or owed, with the joints.
  void endStep();

  /// The island touches, or is joined to, something that is not dynamic.
  [[nodiscard]] bool isAnchored() const { return isAnchored_; }
  [[nodiscard]] double mass() const { return mass_; }

 private:
  [[nodiscard]] Vec2 meanVelocity() const;
  [[nodiscard]] double kineticEnergy(Vec2 frame) const;
  [[nodiscard]] double potentialEnergy(double ahead) const;
  [[nodiscard]] double fastestSpeed() const;
  [[nodiscard]] Vec2 surfaceVelocity(const b2ContactVelocityConstraint& contact,
                                     const b2VelocityConstraintPoint& point) const;
  void startAfresh();
  void removeEnergy(double excess);

  std::span<IslandBody> bodies_;
  std::span<JointConstraint> joints_;
  b2ContactSolver& contacts_;
  double mass_ = 0;
  bool isAnchored_ = false;
  /// The velocity against which energy is measured: that of its slowest anchor, or else its own.
  Vec2 frame_{};
  double fastestDriven_ = 0;
  double topSpeed_ = 0;
  double topSpin_ = 0;
  double elapsed_ = 0;
  double allowed_ = 0;
  /// What motors and kinematic bodies may add to that in this substep.
  double work_ = 0;
  double spare_ = 0;
};

}  // namespace orrery
