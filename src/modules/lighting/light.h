#pragma once

#include "core/schema/schema.h"

namespace orrery::lighting {

inline constexpr double maxRadius = 16384;

struct Light {
  double radius = 100;
  Color color = white;
  double intensity = 1;
  double falloff = 1;
  double cone = 2 * pi;
  double coneSoftness = 0.25;
  double flicker = 0;
  double softness = 0;
  int32_t bands = 0;
  bool shadows = true;
};

struct Occluder {
  Vec2 size{};
  double radius = 0;
  Value points{};
  Vec2 offset{};
  bool casts = true;
};

struct Glow {
  double amount = 1;
};

}  // namespace orrery::lighting

namespace orrery {

template <>
inline constexpr auto describe<lighting::Light> = Description{
    "Light", "Adds to its scene's `ambient` light, up to white.",
    fields(
        field<&lighting::Light::radius>("radius", "Where it has faded to nothing.")
            .range(0, lighting::maxRadius),
        field<&lighting::Light::color>("color", "At its centre."),
        field<&lighting::Light::intensity>("intensity", "Multiplies its colour.").range(0, 100),
        field<&lighting::Light::falloff>("falloff",
                                         "1 fades evenly, more fades sooner, and 0 is a flat disc.")
            .range(0, 100),
        field<&lighting::Light::cone>("cone",
                                      "The width of its beam, which points along the entity's x axis.")
            .angle()
            .range(0, 2 * pi),
        field<&lighting::Light::coneSoftness>("coneSoftness",
                                              "The share of the beam that fades out to its sides.")
            .range(0, 1),
        field<&lighting::Light::flicker>("flicker", "How much it wavers, as a flame does.").range(0, 1),
        field<&lighting::Light::bands>("bands", "Fades in this many steps, for pixel art; 0 is smooth.")
            .range(0, 255),
        field<&lighting::Light::shadows>("shadows", "Whether solid tiles, colliders and Occluders block it."),
        field<&lighting::Light::softness>("softness", "The width of its shadows' blurred edges; 0 is hard.")
            .range(0, 64))};

template <>
inline constexpr auto describe<lighting::Occluder> = Description{
    "Occluder",
    "Casts shadows. With no shape of its own, it takes that of its TileMap, Collider, Shape or Sprite.",
    fields(field<&lighting::Occluder::size>("size", "Of a box.").range(0, 1e6),
           field<&lighting::Occluder::radius>("radius", "Of a circle.").range(0, 1e6),
           field<&lighting::Occluder::points>("points", "Of a polygon, or the two ends of a line.")
               .listOf(FieldType::vector2)
               .range(-1e6, 1e6),
           field<&lighting::Occluder::offset>("offset", "Moves it from the entity.").range(-1e6, 1e6),
           field<&lighting::Occluder::casts>(
               "casts", "False lets light through the entity's Collider or solid tiles."))};

template <>
inline constexpr auto describe<lighting::Glow> = Description{
    "Glow", "Shows what the entity and its children draw in their own colours, even in the dark.",
    fields(field<&lighting::Glow::amount>("amount", "1 is unlit, and 0 is lit like all else.").range(0, 1))};

}  // namespace orrery
