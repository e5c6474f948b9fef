#pragma once

#include "modules/physics/body_sync.h"

namespace orrery {

/// Takes apart a pile: a character, those that overlap it, those that overlap them, and so on. The oldest
/// keep their places, and the others go to the nearest free ones that they could walk to. Any for whom there
/// is no room stay. All get `stepNumber` as their `scatteredIn`.
void scatterPile(Rigid& first, BodySync& bodySync, uint64_t stepNumber);

}  // namespace orrery
