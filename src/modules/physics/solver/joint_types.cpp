// What each type of Joint asks of its bodies. Motors and limits are those of the Joint's own body.

#include "modules/physics/shapes/convex.h"
#include "modules/physics/solver/joint_constraint.h"

namespace orrery {
namespace {

using Role = JointRow::Role;

/// For the types that are springs even when `frequency` is 0, in swings a second.
constexpr double usualFrequency = 5;
/// What a motor or mouse joint with no `maxForce` can do, in pixels per second squared.
constexpr double strongAcceleration = 2e4;

Vec2 across(Vec2 v) { return {-v.y, v.x}; }

JointRow motorOn(const Joint& joint, JointRow row) {
  row.role = joint.motor ? Role::motor : Role::none;
  return row;
}

JointRow atLeast(double bound, JointRow row, bool isOn) {
  return {isOn ? Role::limit : Role::none, row.value - bound, row.direction, row.otherArm, row.ownArm};
}

JointRow atMost(double bound, JointRow row, bool isOn) {
  return atLeast(-bound, {row.role, -row.value, -row.direction, -row.otherArm, -row.ownArm}, isOn);
}

/// Of two masses or inertias as a spring between them feels it, where 0 is immovable.
double reduced(double a, double b) { return a > 0 && b > 0 ? a * b / (a + b) : a + b; }

double inertiaAboutOrigin(const IslandBody& body) {
  return body.inertia + body.mass * dot(body.localCenter, body.localCenter);
}

}  // namespace

double reachOf(const IslandBody& body, Vec2 anchor) {
  if (body.mass == 0) return 0;
  return std::sqrt(inertiaAboutOrigin(body) / body.mass) + length(body.localCenter - anchor);
}

JointGeometry geometryOf(const JointPlan& plan, const IslandBody& other, const IslandBody& own) {
  const Joint& joint = plan.settings;
  JointGeometry made{.otherLever = rotated(plan.otherAnchor - other.localCenter, other.angle),
                     .ownLever = rotated(plan.ownAnchor - own.localCenter, own.angle)};
  const Vec2 apart = own.center - other.center + made.ownLever - made.otherLever;
  const auto along = [&](Vec2 direction, Role role = Role::lock) {
    return JointRow{role, dot(apart, direction), direction, cross(made.otherLever, direction),
                    cross(made.ownLever, direction)};
  };
  const auto turn = [&](Role role = Role::lock) {
    return JointRow{role, own.angle - other.angle - joint.joinedAngle, {}, 1, 1};
  };
  const auto withLimits = [&](JointRow first, JointRow second, JointRow driven, const JointRow& limited) {
    return JointRows{first, second, motorOn(joint, driven), atLeast(joint.lower, limited, joint.limited),
                     atMost(joint.upper, limited, joint.limited)};
  };
  const Role lockOrSpring = joint.frequency > 0 ? Role::spring : Role::lock;

  switch (joint.type) {
    case JointType::revolute: made.rows = withLimits(along({1, 0}), along({0, 1}), turn(), turn()); break;
    case JointType::weld: made.rows = {along({1, 0}), along({0, 1}), turn(lockOrSpring)}; break;
    case JointType::prismatic:
    case JointType::wheel: {
      // The track turns with the other side, which so feels the joint wherever it has slid to.
      made.otherLever += apart;
      const Vec2 axis = rotated(plan.axis, other.angle);
      made.rows = joint.type == JointType::prismatic
                      ? withLimits(turn(), along(across(axis)), along(axis), along(axis))
                      : withLimits(along(across(axis)), along(axis, Role::spring), turn(), along(axis));
      break;
    }
    case JointType::distance: {
      const double rest = joint.restLength();
      JointRow row = along(directionOf(apart), lockOrSpring);
      row.value -= rest;
      if (rest < b2_linearSlop) {
        // With no length it has no direction either.
        const Role role = joint.rope ? Role::lock : lockOrSpring;
        made.rows = {along({1, 0}, role), along({0, 1}, role)};
      } else {
        made.rows = {joint.rope ? atMost(0, row, true) : row};
      }
      break;
    }
    case JointType::mouse: {
      // Along the lever and across it, neither row disturbs the other.
      const Vec2 lever = made.ownLever != Vec2{} ? directionOf(made.ownLever) : Vec2{1, 0};
      made.rows = {along(lever, Role::spring), along(across(lever), Role::spring)};
      break;
    }
  }
  return made;
}

JointStrength strengthOf(const JointPlan& plan, const IslandBody& other, const IslandBody& own) {
  const Joint& joint = plan.settings;
  double load = reduced(other.mass, own.mass);
  // Tuned for the light wheel, the spring would let the vehicle sink.
  if (joint.type == JointType::wheel) load = std::max(other.mass, own.mass);
  if (joint.type == JointType::weld) load = reduced(inertiaAboutOrigin(other), inertiaAboutOrigin(own));
  const double swing = 2 * pi * (joint.frequency > 0 ? joint.frequency : usualFrequency);

  double strong = (other.mass + own.mass) * strongAcceleration;
  if (joint.type == JointType::revolute || joint.type == JointType::wheel)
    strong *= std::max(reachOf(other, plan.otherAnchor), reachOf(own, plan.ownAnchor));
  return {load * swing * swing, 2 * load * joint.dampingRatio * swing,
          joint.maxForce > 0 ? joint.maxForce : strong};
}

}  // namespace orrery
