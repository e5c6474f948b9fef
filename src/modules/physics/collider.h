#pragma once

#include "core/world/world.h"
#include "modules/physics/body.h"

namespace orrery {

enum class ColliderShape : uint8_t { box, circle, capsule, polygon, chain };

struct Collider {
  ColliderShape shape = ColliderShape::box;
  Vec2 size{};
  double radius = 0;
  Value points{};
  Vec2 offset{};
  double friction = 0.4;
  double restitution = 0;
  double density = 1;
  bool sensor = false;
  bool oneWay = false;
  std::string layer = "default";
  Value collidesWith{};
  Value ignores{};

  [[nodiscard]] Status validate() const;
  /// The collider's box in the entity's space, before `offset`. If it has no size, the Sprite's or Shape's is
  /// used.
  [[nodiscard]] Rect box(const World& world, const Node& owner) const;
  /// The bounds of as much of its shape as its own fields give, before `offset`.
  [[nodiscard]] Rect ownBounds() const;
  [[nodiscard]] Vec2 automaticValue(const World& world, const Node& owner, std::string_view field) const;
};

template <>
inline constexpr auto describe<Collider> = Description{
    "Collider", "A shape that collides. It joins the nearest Body at or above its entity, or else is static.",
    fields(
        field<&Collider::shape>("shape", "A chain is a line through `points`, solid from both sides.")
            .oneOf("box\ncircle\ncapsule\npolygon\nchain"),
        field<&Collider::size>("size", "Of a box or capsule; 0 on an axis takes the Sprite's or Shape's.")
            .range(0, maxSize)
            .automatic(),
        field<&Collider::radius>("radius", "Of a circle or capsule; 0 takes half the shorter side of `size`.")
            .range(0, maxSize),
        field<&Collider::points>("points", "Of a polygon or chain, from the entity; none takes the Shape's.")
            .listOf(FieldType::vector2)
            .range(-maxSize, maxSize),
        field<&Collider::offset>("offset", "Moves it from the entity, in pixels.").range(-maxSize, maxSize),
        field<&Collider::friction>("friction", "0 slides freely on anything.").range(0, 1e3),
        field<&Collider::restitution>("restitution", "1 bounces back at full speed.").range(0, 10),
        field<&Collider::density>("density", "Mass per square pixel.").range(0, 1e6),
        field<&Collider::sensor>("sensor", "Whether it only reports overlaps, and stops nothing."),
        field<&Collider::oneWay>("oneWay", "Whether it only stops what comes from above."),
        field<&Collider::layer>("layer", "The name of its collision layer."),
        field<&Collider::collidesWith>("collidesWith", "The collision layers that it meets; none means all.")
            .listOf(FieldType::string),
        field<&Collider::ignores>("ignores", "Collision layers that it passes through.")
            .listOf(FieldType::string))};

}  // namespace orrery
