#pragma once

#include "formats/tiled/tilesets.h"

namespace orrery::tiled {

/// The objects of a layer, in drawing order, with what their templates and tiles give them.
std::vector<Object> readObjects(const Element& layer, TiledMap& map, Tilesets& tilesets);

}  // namespace orrery::tiled
