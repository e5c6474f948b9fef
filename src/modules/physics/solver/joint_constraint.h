#pragma once

#include <box2d/b2_time_step.h>

#include <array>
#include <limits>

#include "modules/physics/joint.h"

namespace orrery {

struct Rigid;

/// A Joint, worked out in the spaces of its rigids. Where `other` is none, that space is the scene's.
struct JointPlan {
  Joint settings{};
  Rigid* own = nullptr;
  Rigid* other = nullptr;
  Vec2 ownAnchor{};
  Vec2 otherAnchor{};
  /// In the other's space.
  Vec2 axis{};

  friend bool operator==(const JointPlan&, const JointPlan&) = default;
};

/// A body while its island is solved in substeps. What is not dynamic has no mass and no inverses.
struct IslandBody {
  /// Of mass, in the scene and in the body's space.
  Vec2 center{};
  Vec2 localCenter{};
  double angle = 0;
  /// Shared with Box2D's contact solver.
  b2Velocity* velocity = nullptr;
  double mass = 0;
  double inertia = 0;
  double inverseMass = 0;
  /// Less than the true one while its joints pull too hard for a substep to follow.
  double inverseInertia = 0;
  /// By gravity and forces.
  Vec2 acceleration{};
  double spinAcceleration = 0;
};

/// One distance or angle between the sides of a joint, and what the joint does about it.
struct JointRow {
  enum class Role : uint8_t { none, lock, spring, motor, limit };

  Role role = Role::none;
  /// A lock or spring wants it to be zero, and a limit at least that.
  double value = 0;
  /// The value grows at `direction · (own velocity - other velocity) + ownArm × own spin - otherArm × other
  /// spin`.
  Vec2 direction{};
  double otherArm = 0;
  double ownArm = 0;

  [[nodiscard]] bool isAngle() const { return direction == Vec2{}; }
  /// How far it is from where it must be. Springs and motors may be anywhere.
  [[nodiscard]] double error() const {
    if (role == Role::limit) return std::min(value, 0.0);
    return role == Role::lock ? value : 0;
  }
};

/// What a row asks of a substep: a speed, by an impulse within bounds.
struct RowTarget {
  double speed = 0;
  /// How much of that speed a spring gives up for each unit of its impulse.
  double softness = 0;
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
};

/// Rows are true only for small moves, so one correction of positions goes no further than these pixels and
/// radians.
inline constexpr double furthestStride = 8;
inline constexpr double furthestTurn = 0.25;

double speedAlong(const JointRow& row, const IslandBody& other, const IslandBody& own);
void pushAlong(const JointRow& row, IslandBody& other, IslandBody& own, double impulse);

/// The locks come first. A row keeps its place when others are switched on or off.
inline constexpr size_t jointRowCount = 5;
using JointRows = std::array<JointRow, jointRowCount>;

/// A joint as its bodies lie.
struct JointGeometry {
  JointRows rows{};
  /// From each centre of mass to where the joint acts.
  Vec2 otherLever{};
  Vec2 ownLever{};
};

/// The forces that a joint may use, sized for its bodies.
struct JointStrength {
  double stiffness = 0;
  double damping = 0;
  /// Of a motor or a mouse joint.
  double maxForce = 0;
};

/// About how far a dynamic body reaches from a point of its own; 0 for any other.
double reachOf(const IslandBody& body, Vec2 anchor);
JointGeometry geometryOf(const JointPlan& plan, const IslandBody& other, const IslandBody& own);
JointStrength strengthOf(const JointPlan& plan, const IslandBody& other, const IslandBody& own);

/// What a joint carries from one step to the next.
struct JointMemory {
  /// Along each row. The next step starts from them, which is called warm starting.
  std::array<double, jointRowCount> forces{};
  /// How many its island needed. It falls gradually, or the joints would twitch.
  double substeps = 1;
  /// Its share of the energy that its island has lately lost, and may get back.
  double spareEnergy = 0;
  /// What its spring held at the end of the step, and whether Box2D then put one of its bodies back to an
  /// impact.
  double springEnergy = 0;
  bool wasStruck = false;
};

/// What lasts of a joint between steps.
struct JointState {
  /// The entity that has the Joint.
  Id owner = Id::none;
  JointPlan plan{};
  JointMemory memory{};
  /// Its motor was turning it in the last step, rather than off or stalled.
  bool isDriving = false;
};

/// Solves one joint through one step, by sequential impulses. Box2D's own joints are not used: they correct
/// any error in one linear stride, which a long lever turns into spin, and they hide what a save needs.
class JointConstraint {
 public:
  JointConstraint(JointState& state, IslandBody& other, IslandBody& own);

  /// Begins a substep of so many seconds, by applying the forces of the last.
  void warmStart(double seconds);
  void solveVelocity();
  /// Ends the solving of velocities, and gives the work that its motor and kinematic bodies have done, as
  /// seen by someone who moves at `frame`.
  double finish(Vec2 frame);
  /// Moves the bodies towards where it holds.
  void solvePosition();
  /// Keeps a joint that cannot hold from pulling ever harder.
  void limitForces(double most);
  /// Call after the bodies have moved, before anything below or another substep.
  void measure() { geometry_ = geometryOf(state_->plan, *other_, *own_); }

  [[nodiscard]] RowTarget targetOf(const JointRow& row, double seconds) const;
  /// To within Box2D's tolerances.
  [[nodiscard]] bool holds() const;
  [[nodiscard]] double springEnergy() const;
  /// How far it has come apart, in pixels.
  [[nodiscard]] double gap() const;
  /// The size of the force with which it last pulled.
  [[nodiscard]] double tension() const;
  /// How fast its motor, or a side that is not dynamic, moves its anchor.
  [[nodiscard]] double driveSpeed(Vec2 frame) const;
  /// Radians a second; 0 unless a motor turns it.
  [[nodiscard]] double motorSpin() const;
  [[nodiscard]] bool locksRotation() const;
  [[nodiscard]] const JointGeometry& geometry() const { return geometry_; }
  [[nodiscard]] JointMemory& memory() const { return state_->memory; }
  [[nodiscard]] IslandBody& other() const { return *other_; }
  [[nodiscard]] IslandBody& own() const { return *own_; }

 private:
  /// A row less its shares of the locks before it, so that an impulse along it disturbs none of those.
  struct FreeRow : JointRow {
    double inverseMass = 0;
    std::array<double, 3> shares{};
    double impulse = 0;
    RowTarget target{};
  };

  void separateRows(double otherInverseInertia, double ownInverseInertia);
  void setImpulse(FreeRow& row, double impulse);
  [[nodiscard]] bool isMouse() const { return state_->plan.settings.type == JointType::mouse; }

  JointState* state_;
  IslandBody* other_;
  IslandBody* own_;
  JointStrength strength_;
  JointGeometry geometry_;
  std::array<FreeRow, jointRowCount> rows_{};
  double seconds_ = 0;
};

}  // namespace orrery
