#pragma once

#include "modules/physics/solver/joint_constraint.h"
#include "modules/physics/solver/sparse_matrix.h"

class b2ContactSolver;

namespace orrery {

/// Solves the joints of an island all at once, with the contacts of the bodies that they join. With no
/// joints, it solves all the contacts. Iterating one joint at a time needs about as many passes as one body
/// outweighs another, or its lever outreaches it.
class RigSolver {
 public:
  RigSolver(std::span<IslandBody> bodies, std::span<JointConstraint> joints, b2ContactSolver& contacts);

  /// Gives the joints the forces that a substep needs, to warm-start from. Call it after the contacts' warm
  /// start. Gives whether that was the whole island's solution.
  bool findForces(double seconds);
  /// Moves the bodies some way towards where all the joints hold. False if the rig is too tangled for it.
  bool closeGaps(double seconds);

 private:
  /// A row between two bodies, and the impulse along it.
  struct Equation {
    IslandBody* other = nullptr;
    IslandBody* own = nullptr;
    JointRow row{};
    RowTarget target{};
    /// The lengths of the other's lever and its own, for a joint's pull.
    Vec2 levers{};
    /// What the row's speed lacks of its target, with the impulse that the bodies have had so far.
    double missing = 0;
    double applied = 0;
    double impulse = 0;
    /// Where the solver of contacts keeps it.
    float* stored = nullptr;
    /// The impulse is `base + stiffness × what is missing`, or else at one of its bounds.
    double base = 0;
    double stiffness = 0;
    bool holds = false;
  };

  Equation& add(IslandBody& other, IslandBody& own, const JointRow& row, const RowTarget& target,
                double guess);
  void addJoint(const JointConstraint& joint, const JointRow& row, const RowTarget& target, double guess);
  void addContacts();
  bool stiffen(double seconds);
  void solveAsGuessed();
  bool mendGuess();
  /// The last solution's change to a body: along x, along y and turning.
  [[nodiscard]] std::array<double, 3> changeOf(const IslandBody& body) const;
  [[nodiscard]] int32_t nodeOf(const IslandBody& body) const { return nodes_[&body - bodies_.data()]; }

  std::span<IslandBody> bodies_;
  std::span<JointConstraint> joints_;
  b2ContactSolver& contacts_;
  /// For each body, its node in the matrix; -1 if it is not dynamic, or has no joint.
  std::vector<int32_t> nodes_;
  std::vector<double> neededInertias_;
  std::vector<int32_t> rigContacts_;
  std::optional<SparseMatrix> matrix_;
  std::vector<Equation> equations_;
  std::vector<double> changes_;
  double islandMass_ = 0;
};

}  // namespace orrery
