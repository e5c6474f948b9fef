// How each type of Joint is put to Box2D. Its body A is the other side, so motors and limits are those of the
// Joint's own body.

#include <box2d/box2d.h>

#include "physics/fixtures.h"
#include "physics/joints.h"

namespace orrery {
namespace {

/// For the types that are springs even when `frequency` is 0, in swings a second.
constexpr double usualFrequency = 5;
/// What a motor or mouse joint with no `maxForce` can do, in pixels per second squared.
constexpr double strongAcceleration = 2e4;

float single(double number) { return static_cast<float>(number); }

class Builder {
 public:
  Builder(b2World& world, b2Body& ground, const JointPlan& plan)
      : world_(world),
        plan_(plan),
        joint_(plan.settings),
        own_(*plan.own->body),
        other_(plan.other != nullptr ? *plan.other->body : ground) {}

  b2Joint* revolute() {
    auto definition = anchored<b2RevoluteJointDef>();
    definition.referenceAngle = single(joint_.joinedAngle);
    definition.enableLimit = joint_.limited;
    definition.lowerAngle = single(joint_.lower);
    definition.upperAngle = single(joint_.upper);
    definition.enableMotor = joint_.motor;
    definition.maxMotorTorque = maxTorque();
    return world_.CreateJoint(&definition);
  }

  b2Joint* distance() {
    auto definition = anchored<b2DistanceJointDef>();
    definition.length = single(joint_.restLength());
    if (joint_.rope) {
      definition.maxLength = definition.length;
    } else if (joint_.frequency > 0) {
      addSpring(definition, joint_.frequency);
    } else {
      definition.minLength = definition.maxLength = definition.length;
    }
    return world_.CreateJoint(&definition);
  }

  b2Joint* prismatic() {
    auto definition = sliding<b2PrismaticJointDef>();
    definition.referenceAngle = single(joint_.joinedAngle);
    definition.maxMotorForce = maxForce();
    return world_.CreateJoint(&definition);
  }

  b2Joint* weld() {
    auto definition = anchored<b2WeldJointDef>();
    definition.referenceAngle = single(joint_.joinedAngle);
    b2AngularStiffness(definition.stiffness, definition.damping, single(joint_.frequency),
                       single(joint_.dampingRatio), &other_, &own_);
    return world_.CreateJoint(&definition);
  }

  b2Joint* wheel() {
    auto definition = sliding<b2WheelJointDef>();
    definition.maxMotorTorque = maxTorque();
    // Box2D's helper would tune the spring for the light wheel, and the vehicle would sink on it.
    const double swing = 2 * pi * (joint_.frequency > 0 ? joint_.frequency : usualFrequency);
    const double load = std::max(own_.GetMass(), other_.GetMass());
    definition.stiffness = single(load * swing * swing);
    definition.damping = single(2 * load * joint_.dampingRatio * swing);
    return world_.CreateJoint(&definition);
  }

  b2Joint* mouse() {
    auto definition = between<b2MouseJointDef>();
    // Its first target tells Box2D where it holds.
    definition.target = own_.GetWorldPoint(toBox2d(plan_.ownAnchor));
    definition.maxForce = maxForce();
    addSpring(definition, joint_.frequency > 0 ? joint_.frequency : usualFrequency);
    return world_.CreateJoint(&definition);
  }

 private:
  template <class Definition>
  Definition between() {
    Definition definition;
    definition.bodyA = &other_;
    definition.bodyB = &own_;
    definition.collideConnected = joint_.collides;
    return definition;
  }
  template <class Definition>
  Definition anchored() {
    auto definition = between<Definition>();
    definition.localAnchorA = toBox2d(plan_.otherAnchor);
    definition.localAnchorB = toBox2d(plan_.ownAnchor);
    return definition;
  }
  template <class Definition>
  Definition sliding() {
    auto definition = anchored<Definition>();
    definition.localAxisA = toBox2d(plan_.axis);
    definition.enableLimit = joint_.limited;
    definition.lowerTranslation = joint_.limited ? single(joint_.lower) : 0;
    definition.upperTranslation = joint_.limited ? single(joint_.upper) : 0;
    definition.enableMotor = joint_.motor;
    return definition;
  }
  template <class Definition>
  void addSpring(Definition& definition, double frequency) {
    b2LinearStiffness(definition.stiffness, definition.damping, single(frequency),
                      single(joint_.dampingRatio), &other_, &own_);
  }

  [[nodiscard]] float maxForce() const {
    return single(joint_.maxForce > 0 ? joint_.maxForce
                                      : (own_.GetMass() + other_.GetMass()) * strongAcceleration);
  }
  [[nodiscard]] float maxTorque() const {
    if (joint_.maxForce > 0) return single(joint_.maxForce);
    const auto leverOf = [](const b2Body& body, Vec2 anchor) {
      if (body.GetMass() == 0) return 0.0;
      return std::sqrt(std::abs(body.GetInertia()) / body.GetMass()) +
             length(fromBox2d(body.GetLocalCenter()) - anchor);
    };
    return single(maxForce() * std::max(leverOf(own_, plan_.ownAnchor), leverOf(other_, plan_.otherAnchor)));
  }

  b2World& world_;
  const JointPlan& plan_;
  const Joint& joint_;
  b2Body& own_;
  b2Body& other_;
};

}  // namespace

b2Joint* createJoint(b2World& world, b2Body& ground, const JointPlan& plan) {
  // In the order of JointType.
  static constexpr std::array builders{&Builder::revolute, &Builder::distance, &Builder::prismatic,
                                       &Builder::weld,     &Builder::wheel,    &Builder::mouse};
  Builder builder(world, ground, plan);
  b2Joint* joint = (builder.*builders[static_cast<size_t>(plan.settings.type)])();
  steerJoint(*joint, plan);
  return joint;
}

double strainOf(b2Joint& joint, const JointPlan& plan, double step, double lastStep) {
  constexpr double gapPerPart = 1;
  const Joint& settings = plan.settings;
  const bool isRod = settings.type == JointType::distance && (settings.rope || settings.frequency == 0);
  const bool isHinge = settings.type == JointType::revolute;
  const bool isAwake = joint.GetBodyA()->IsAwake() || joint.GetBodyB()->IsAwake();
  if (!isAwake || !(isRod || isHinge || settings.type == JointType::weld)) return 0;
  const double gap = (joint.GetAnchorA() - joint.GetAnchorB()).Length() - (isRod ? settings.restLength() : 0);
  const double tension = joint.GetReactionForce(single(1 / lastStep)).Length();
  // A link that is pulled from two sides quivers like a string, and a step must be short enough to follow
  // that.
  const auto quiverOf = [&](b2Body& body, b2Vec2 anchor) {
    const double inertia = body.GetInertia() - body.GetMass() * body.GetLocalCenter().LengthSquared();
    if (!isHinge || !(inertia > 0) || body.GetJointList()->next == nullptr) return 0.0;
    return step * std::sqrt(2 * tension * (anchor - body.GetWorldCenter()).Length() / inertia);
  };
  return std::max({gap / gapPerPart, quiverOf(*joint.GetBodyA(), joint.GetAnchorA()),
                   quiverOf(*joint.GetBodyB(), joint.GetAnchorB())});
}

void steerJoint(b2Joint& joint, const JointPlan& plan) {
  const float speed = single(plan.settings.motorSpeed);
  switch (plan.settings.type) {
    case JointType::revolute: return static_cast<b2RevoluteJoint&>(joint).SetMotorSpeed(speed);
    case JointType::prismatic: return static_cast<b2PrismaticJoint&>(joint).SetMotorSpeed(speed);
    case JointType::wheel: return static_cast<b2WheelJoint&>(joint).SetMotorSpeed(speed);
    case JointType::mouse: return static_cast<b2MouseJoint&>(joint).SetTarget(toBox2d(plan.otherAnchor));
    case JointType::distance:
    case JointType::weld: return;
  }
}

}  // namespace orrery
