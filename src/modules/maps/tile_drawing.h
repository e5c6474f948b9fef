#pragma once

#include "core/engine/hit_areas.h"
#include "core/render/drawing.h"

namespace orrery {

extern const Drawing tileMapDrawing;
extern const HitTest tileMapHits;

}  // namespace orrery
