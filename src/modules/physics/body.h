#pragma once

#include "core/schema/schema.h"

namespace orrery {

// Within these, Box2D's 32-bit arithmetic cannot overflow.
inline constexpr double maxSpeed = 1e7;
inline constexpr double maxSpin = 1e4;
inline constexpr double maxSize = 1e7;
inline constexpr double maxDistance = 1e12;

enum class BodyType : uint8_t { dynamic, fixed, kinematic };

struct Body {
  BodyType type = BodyType::dynamic;
  Vec2 velocity{};
  double angularVelocity = 0;
  double gravityScale = 1;
  double damping = 0;
  double angularDamping = 0;
  double mass = 0;
  bool fixedRotation = false;
  bool bullet = false;

  friend bool operator==(const Body&, const Body&) = default;
};

template <>
inline constexpr auto describe<Body> = Description{
    "Body", "Moves an entity by physics. The colliders on it and below it are its shape.",
    fields(
        field<&Body::type>("type", "Forces move a dynamic body, and only its velocity moves a kinematic one.")
            .oneOf("dynamic\nstatic\nkinematic"),
        field<&Body::velocity>("velocity", "Pixels per second, in the scene.").range(-maxSpeed, maxSpeed),
        field<&Body::angularVelocity>("angularVelocity", "Radians per second, clockwise.")
            .angle()
            .range(-maxSpin, maxSpin),
        field<&Body::gravityScale>("gravityScale", "Multiplies the scene's gravity.").range(-1e3, 1e3),
        field<&Body::damping>("damping", "Drag: at 1, the velocity falls to 37% each second.").range(0, 1e6),
        field<&Body::angularDamping>("angularDamping", "The same for its spin.").range(0, 1e6),
        field<&Body::mass>("mass", "0 takes its colliders' density times their area.").range(0, 1e12),
        field<&Body::fixedRotation>("fixedRotation", "Whether physics leaves its rotation alone."),
        field<&Body::bullet>("bullet", "Whether it never passes through dynamic bodies, however thin."))};

}  // namespace orrery
