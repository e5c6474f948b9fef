#pragma once

#include "core/scene/blend.h"
#include "core/scene/gradient.h"
#include "core/schema/schema.h"

namespace orrery {

enum class ShapeKind : uint8_t { rectangle, circle, ellipse, capsule, polygon, line, point };

struct Shape {
  ShapeKind kind = ShapeKind::rectangle;
  Vec2 size{16, 16};
  double radius = 8;
  Value points{};
  Color fill = white;
  Color stroke = transparent;
  double strokeWidth = 1;
  double opacity = 1;
  bool visible = true;
  Blend blend = Blend::normal;
  Value fillGradient{};
  Value strokeGradient{};
};

template <>
inline constexpr auto describe<Shape> = Description{
    "Shape", "Draws a figure centred on the entity. A map's objects keep their outline in a hidden one.",
    fields(
        field<&Shape::kind>("kind", "A point draws nothing.")
            .oneOf("rectangle\ncircle\nellipse\ncapsule\npolygon\nline\npoint"),
        field<&Shape::size>("size", "Of a rectangle, ellipse or capsule.").atLeast(0),
        field<&Shape::radius>("radius", "Of a circle.").atLeast(0),
        field<&Shape::points>("points", "Of a polygon or line, from the entity.").listOf(FieldType::vector2),
        field<&Shape::fill>("fill", "The colour inside; of a line, its colour unless it has a stroke."),
        field<&Shape::stroke>("stroke", "The colour of the outline."),
        field<&Shape::fillGradient>("fillGradient", "In place of fill.").follows(gradientType),
        field<&Shape::strokeGradient>("strokeGradient", "In place of stroke.").follows(gradientType),
        field<&Shape::strokeWidth>("strokeWidth", "Pixels.").atLeast(0),
        field<&Shape::opacity>("opacity", "0 is invisible.").range(0, 1),
        field<&Shape::blend>("blend", "How it mixes with what is under it.").oneOf(blendNames),
        field<&Shape::visible>("visible", "Whether it is drawn."))};

}  // namespace orrery
