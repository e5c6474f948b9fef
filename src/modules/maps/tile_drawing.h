#pragma once

#include "core/engine/hit_areas.h"
#include "core/render/drawing.h"
#include "core/render/sorted_tiles.h"

namespace orrery {

extern const Drawing tileMapDrawing;
extern const SortedTileSource sortedTileMaps;
extern const HitTest tileMapHits;

}  // namespace orrery
