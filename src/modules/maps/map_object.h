#pragma once

#include "core/schema/schema.h"

namespace orrery {

enum class ObjectShape : uint8_t { rectangle, ellipse, capsule, polygon, polyline, point, tile, text };

struct MapObject {
  std::string className{};
  int32_t id = 0;
  ObjectShape shape = ObjectShape::rectangle;
  Vec2 size{};
};

template <>
inline constexpr auto describe<MapObject> = Description{
    "MapObject", "What a map says of the object that an entity was made from.",
    fields(field<&MapObject::className>("class", "Its class, or type, in Tiled."),
           field<&MapObject::id>("id", "Its id in Tiled."),
           field<&MapObject::shape>("shape", "What kind of object it is.")
               .oneOf("rectangle\nellipse\ncapsule\npolygon\npolyline\npoint\ntile\ntext"),
           field<&MapObject::size>("size", "Of the box around it, before its rotation.").atLeast(0))};

}  // namespace orrery
