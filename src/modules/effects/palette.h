#pragma once

#include "core/render/sprites.h"

namespace orrery {

struct Palette {
  Value from{};
  Value to{};
  double amount = 1;
};

template <>
inline constexpr auto describe<Palette> = Description{
    "Palette", "Swaps colours of the entity's Sprite for others.",
    fields(field<&Palette::from>("from", "Colours of the image.").listOf(FieldType::color),
           field<&Palette::to>("to", "What each becomes. One that has no partner stays.")
               .listOf(FieldType::color),
           field<&Palette::amount>("amount", "How far they have changed: 0 is not at all.").range(0, 1)),
    "Sprite"};

/// As `Recoloring::listSwaps`.
void listPaletteSwaps(const Row& row, std::vector<uint32_t>& swaps);
/// Those of the entity's Palette, if it has one.
std::vector<uint32_t> paletteSwapsOf(const World& world, const Node& entity);

}  // namespace orrery
