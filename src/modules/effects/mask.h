#pragma once

#include "core/render/entities.h"

namespace orrery {

struct Mask {
  Id by = Id::none;
  bool inverted = false;
  Blend blend = Blend::normal;
};

template <>
inline constexpr auto describe<Mask> = Description{
    "Mask", "Shows the entity and its descendants only where a Shape or a Sprite is.",
    fields(field<&Mask::by>("by",
                            "The entity that has it. Without one, this entity's own masks its descendants."),
           field<&Mask::inverted>("inverted", "Shows them only where it is not."),
           field<&Mask::blend>("blend", "How what shows mixes with what is under it.").oneOf(blendNames))};

/// The two halves of its `Grouping`.
const Row* maskOver(const World& world, const Node& entity, const Row* outer);
void drawMasked(const GroupPass& pass);

}  // namespace orrery
