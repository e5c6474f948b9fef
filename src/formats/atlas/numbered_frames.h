#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "modules/animation/atlas.h"

namespace orrery {

/// The clips that frames make by their names, as "walk_01.png" and "walk_02.png" make "walk". They are in
/// the order of their first frames.
std::vector<std::pair<std::string, Clip>> clipsByNumber(std::span<const AtlasFrame> frames);

}  // namespace orrery
