#pragma once

#include "core/render/drawing.h"

namespace orrery {

extern const Drawing backdropDrawing;

}  // namespace orrery
