#include "modules/physics/solver/joint_constraint.h"

#include "modules/physics/shapes/fixtures.h"

namespace orrery {
namespace {

using Role = JointRow::Role;

}  // namespace

double speedAlong(const JointRow& row, const IslandBody& other, const IslandBody& own) {
  return dot(row.direction, fromBox2d(own.velocity->v) - fromBox2d(other.velocity->v)) +
         row.ownArm * own.velocity->w - row.otherArm * other.velocity->w;
}

void pushAlong(const JointRow& row, IslandBody& other, IslandBody& own, double impulse) {
  other.velocity->v -= toBox2d(row.direction * (impulse * other.inverseMass));
  other.velocity->w -= static_cast<float>(row.otherArm * impulse * other.inverseInertia);
  own.velocity->v += toBox2d(row.direction * (impulse * own.inverseMass));
  own.velocity->w += static_cast<float>(row.ownArm * impulse * own.inverseInertia);
}

JointConstraint::JointConstraint(JointState& state, IslandBody& other, IslandBody& own)
    : state_(&state), other_(&other), own_(&own), strength_(strengthOf(state.plan, other, own)) {
  measure();
}

// Gram-Schmidt, by the bodies' inverse masses. One pass over such rows solves a joint exactly, however long
// its levers are.
void JointConstraint::separateRows(double otherInverseInertia, double ownInverseInertia) {
  const double inverseMass = other_->inverseMass + own_->inverseMass;
  const auto coupling = [&](const JointRow& a, const JointRow& b) {
    return inverseMass * dot(a.direction, b.direction) + otherInverseInertia * a.otherArm * b.otherArm +
           ownInverseInertia * a.ownArm * b.ownArm;
  };
  for (size_t i = 0; i < jointRowCount; ++i) {
    FreeRow& row = rows_[i] = {geometry_.rows[i]};
    if (row.role == Role::none) continue;
    for (size_t j = 0; j < i && rows_[j].role == Role::lock; ++j) {
      const FreeRow& lock = rows_[j];
      if (lock.inverseMass == 0) continue;
      const double share = row.shares[j] = coupling(row, lock) / lock.inverseMass;
      row.value -= share * lock.value;
      row.direction -= lock.direction * share;
      row.otherArm -= share * lock.otherArm;
      row.ownArm -= share * lock.ownArm;
    }
    row.inverseMass = coupling(row, row);
  }
}

RowTarget JointConstraint::targetOf(const JointRow& row, double seconds) const {
  const double most = strength_.maxForce * seconds;
  // A limit may close what is left of its gap, and no more.
  if (row.role == Role::limit) return {.speed = -std::max(row.value, 0.0) / seconds, .least = 0};
  if (row.role == Role::motor)
    return {.speed = state_->plan.settings.motorSpeed, .least = -most, .most = most};
  if (row.role != Role::spring) return {};
  // Implicit Euler, which is stable at any stiffness.
  const double resistance = std::max(strength_.damping + seconds * strength_.stiffness, 1e-30);
  const RowTarget spring{.speed = -row.value * strength_.stiffness / resistance,
                         .softness = 1 / (seconds * resistance)};
  return isMouse() ? RowTarget{spring.speed, spring.softness, -most, most} : spring;
}

void JointConstraint::setImpulse(FreeRow& row, double impulse) {
  pushAlong(row, *other_, *own_, impulse - std::exchange(row.impulse, impulse));
}

void JointConstraint::limitForces(double most) {
  const double reach =
      length(geometry_.otherLever) + length(geometry_.ownLever) + reachOf(*other_, {}) + reachOf(*own_, {});
  double excess = 1;
  for (size_t i = 0; i < jointRowCount; ++i)
    excess =
        std::max(excess, std::abs(memory().forces[i]) / (most * (geometry_.rows[i].isAngle() ? reach : 1)));
  for (double& force : memory().forces) force /= excess;
}

void JointConstraint::warmStart(double seconds) {
  seconds_ = seconds;
  // What is dragged by a corner would swing for ever.
  constexpr double mouseDamping = 1.2;
  if (isMouse()) own_->velocity->w /= static_cast<float>(1 + mouseDamping * seconds);
  separateRows(other_->inverseInertia, own_->inverseInertia);
  for (size_t i = 0; i < jointRowCount; ++i) {
    FreeRow& row = rows_[i];
    row.target = targetOf(geometry_.rows[i], seconds);
    if (row.inverseMass == 0) continue;
    row.impulse = std::clamp(memory().forces[i] * seconds, row.target.least, row.target.most);
    for (size_t j = 0; j < std::min(i, row.shares.size()); ++j)
      rows_[j].impulse += row.shares[j] * row.impulse;
  }
  for (const FreeRow& row : rows_) {
    if (row.impulse != 0) pushAlong(row, *other_, *own_, row.impulse);
  }
}

void JointConstraint::solveVelocity() {
  // Limits after the motor, as they matter more. The locks are not disturbed by either.
  for (FreeRow& row : rows_) {
    if (row.inverseMass == 0) continue;
    const auto& [speed, softness, least, most] = row.target;
    const double missing = speed - speedAlong(row, *other_, *own_) - softness * row.impulse;
    setImpulse(row, std::clamp(row.impulse + missing / (row.inverseMass + softness), least, most));
  }
  if (!isMouse()) return;
  const double excess = length({rows_[0].impulse, rows_[1].impulse}) / (strength_.maxForce * seconds_);
  for (size_t i = 0; i < 2 && excess > 1; ++i) setImpulse(rows_[i], rows_[i].impulse / excess);
}

double JointConstraint::finish(Vec2 frame) {
  double work = 0;
  state_->isDriving = false;
  for (size_t i = jointRowCount; i-- > 0;) {
    const double impulse = rows_[i].impulse;
    for (size_t j = 0; j < std::min(i, rows_[i].shares.size()); ++j)
      rows_[j].impulse -= rows_[i].shares[j] * impulse;
    memory().forces[i] = impulse / seconds_;

    const JointRow& row = geometry_.rows[i];
    const auto speedAt = [&](const IslandBody& body, double arm) {
      return body.mass == 0 ? dot(row.direction, fromBox2d(body.velocity->v) - frame) + arm * body.velocity->w
                            : 0;
    };
    work += impulse * (speedAt(*other_, row.otherArm) - speedAt(*own_, row.ownArm));
    if (row.role != Role::motor) continue;
    const double speed = speedAlong(row, *other_, *own_);
    const double wanted = rows_[i].target.speed;
    work += std::max(std::min(impulse * speed, impulse * wanted), 0.0);
    state_->isDriving = wanted != 0 && speed / wanted > 0.5;
  }
  return work;
}

bool JointConstraint::holds() const {
  return std::ranges::all_of(geometry_.rows, [](const JointRow& row) {
    return std::abs(row.error()) <= (row.isAngle() ? b2_angularSlop : b2_linearSlop);
  });
}

void JointConstraint::solvePosition() {
  measure();
  const double reach = std::max(length(geometry_.otherLever) * (other_->inverseInertia > 0 ? 1 : 0),
                                length(geometry_.ownLever) * (own_->inverseInertia > 0 ? 1 : 0));
  const double turn = furthestStride / std::max(reach, furthestStride / b2_maxAngularCorrection);
  const double share = furthestStride / std::max(gap(), furthestStride);
  for (JointRow& row : geometry_.rows) {
    if (row.error() == 0 && row.role != Role::lock) row.role = Role::none;
    row.value = row.isAngle() ? std::clamp(row.value, -turn, turn) : row.value * share;
  }
  // Extra inertia keeps a pull from turning a body too far.
  const double pull = gap() / (other_->inverseMass + own_->inverseMass);
  const auto inverseInertiaOf = [&](const IslandBody& body, Vec2 lever) {
    return body.inverseInertia / (1 + body.inverseInertia * pull * length(lever) / furthestTurn);
  };
  const double otherInverseInertia = inverseInertiaOf(*other_, geometry_.otherLever);
  const double ownInverseInertia = inverseInertiaOf(*own_, geometry_.ownLever);
  separateRows(otherInverseInertia, ownInverseInertia);
  for (const FreeRow& row : rows_) {
    if (row.inverseMass == 0) continue;
    const double impulse = -row.error() / row.inverseMass;
    other_->center -= row.direction * (impulse * other_->inverseMass);
    other_->angle -= row.otherArm * impulse * otherInverseInertia;
    own_->center += row.direction * (impulse * own_->inverseMass);
    own_->angle += row.ownArm * impulse * ownInverseInertia;
  }
}

double JointConstraint::springEnergy() const {
  double squared = 0;
  for (const JointRow& row : geometry_.rows) squared += row.role == Role::spring ? row.value * row.value : 0;
  if (squared == 0) return 0;
  const double stretch = std::sqrt(squared);
  // Further out than this, a mouse joint pulls no harder.
  const double elastic = isMouse() ? std::min(stretch, strength_.maxForce / strength_.stiffness) : stretch;
  return strength_.stiffness * elastic * (stretch - elastic / 2);
}

double JointConstraint::gap() const {
  Vec2 total;
  for (const JointRow& row : geometry_.rows) total += row.direction * row.error();
  return length(total);
}

double JointConstraint::tension() const {
  Vec2 total;
  for (size_t i = 0; i < jointRowCount; ++i) total += geometry_.rows[i].direction * memory().forces[i];
  return length(total);
}

double JointConstraint::driveSpeed(Vec2 frame) const {
  const JointPlan& plan = state_->plan;
  const double reach = std::max(reachOf(*other_, plan.otherAnchor), reachOf(*own_, plan.ownAnchor));
  const double motorSpeed = plan.settings.motor ? std::abs(plan.settings.motorSpeed) : 0;
  const auto speedAt = [&](const IslandBody& body, Vec2 anchor) {
    if (body.mass > 0) return 0.0;
    return length(fromBox2d(body.velocity->v) - frame) +
           std::abs(body.velocity->w) * (length(anchor) + reach);
  };
  return motorSpeed * (plan.settings.type == JointType::prismatic ? 1 : reach) +
         speedAt(*other_, plan.otherAnchor) + speedAt(*own_, plan.ownAnchor);
}

double JointConstraint::motorSpin() const {
  const Joint& joint = state_->plan.settings;
  return joint.motor && joint.type != JointType::prismatic ? std::abs(joint.motorSpeed) : 0;
}

bool JointConstraint::locksRotation() const {
  return std::ranges::any_of(geometry_.rows,
                             [](const JointRow& row) { return row.role == Role::lock && row.isAngle(); });
}

}  // namespace orrery
