#pragma once

#include "modules/physics/body.h"

namespace orrery {

class World;

enum class JointType : uint8_t { revolute, distance, prismatic, weld, wheel, mouse };

struct Joint {
  JointType type = JointType::revolute;
  Id other = Id::none;
  Vec2 anchor{};
  Vec2 target{};
  Vec2 axis{0, 1};
  double length = 0;
  double frequency = 0;
  double dampingRatio = 0.7;
  double lower = 0;
  double upper = 0;
  double motorSpeed = 0;
  double maxForce = 0;
  bool rope = false;
  bool limited = false;
  bool motor = false;
  bool collides = false;

  // The relative placement of the two sides when they were joined. These are fields, so they are saved.
  bool joined = false;
  Vec2 joinedAnchor{};
  double joinedAngle = 0;
  double joinedLength = 0;

  /// A hash of the joint's settings at that time, to detect a change; 0 if it is not known.
  double joinedTerms = 0;
  bool wasReported = false;

  friend bool operator==(const Joint&, const Joint&) = default;
  [[nodiscard]] Status validate() const;
  [[nodiscard]] double restLength() const { return length > 0 ? length : joinedLength; }

  /// `joinedTerms` is not hashed: it follows from the fields, except just after they are written.
  void hashState(Hasher& /*hasher*/) const {}
  [[nodiscard]] Value saveState(const World& /*world*/) const {
    return joinedTerms != 0 ? joinedTerms : Value();
  }
  Status loadState(World& /*world*/, const Value& state) {
    joinedTerms = state.number();
    return {};
  }
};

template <>
inline constexpr auto describe<Joint> = Description{
    "Joint", "Ties the nearest Body at or above its entity to another, or to the scene, as they lie.",
    fields(
        field<&Joint::type>("type", "What movement it allows.")
            .oneOf("revolute\ndistance\nprismatic\nweld\nwheel\nmouse"),
        field<&Joint::other>("other", "The other side; none is the scene."),
        field<&Joint::anchor>("anchor", "Where it holds, in the entity's space.").range(-maxSize, maxSize),
        field<&Joint::target>("target", "The far end of a distance or mouse joint, in the space of `other`.")
            .range(-maxSize, maxSize),
        field<&Joint::axis>("axis", "Along which a prismatic or wheel joint slides, in the entity's space.")
            .range(-maxSize, maxSize),
        field<&Joint::length>("length", "Of a distance joint; 0 is as it lies.").range(0, maxSize),
        field<&Joint::rope>("rope", "Whether a distance joint may go slack."),
        field<&Joint::frequency>("frequency", "Makes it a spring, of so many swings a second.").range(0, 1e3),
        field<&Joint::dampingRatio>("dampingRatio", "Of the spring: 0 swings on, 1 does not overshoot.")
            .range(0, 1e3),
        field<&Joint::limited>("limited", "Whether `lower` and `upper` apply."),
        field<&Joint::lower>("lower", "Radians of turn, or pixels of slide.").range(-maxSize, maxSize),
        field<&Joint::upper>("upper", "Radians of turn, or pixels of slide.").range(-maxSize, maxSize),
        field<&Joint::motor>("motor", "Whether it drives itself at `motorSpeed`."),
        field<&Joint::motorSpeed>("motorSpeed", "Radians per second; pixels for a prismatic joint.")
            .range(-maxSpin, maxSpin),
        field<&Joint::maxForce>("maxForce", "The force or torque of a motor or mouse joint; 0 is strong.")
            .range(0, 1e30),
        field<&Joint::collides>("collides", "Whether the two sides still collide."),
        field<&Joint::joined>("joined", "Whether it has taken hold.").readOnly(),
        field<&Joint::joinedAnchor>("joinedAnchor", "The anchor then, in the space of `other`.").readOnly(),
        field<&Joint::joinedAngle>("joinedAngle", "The angle between the sides then.").angle().readOnly(),
        field<&Joint::joinedLength>("joinedLength", "From anchor to target then.").readOnly())};

}  // namespace orrery
