#pragma once

#include "core/render/brush.h"
#include "core/schema/value.h"

namespace orrery {

/// Appends a gradient over `box` to the shape command at `start`. Does nothing for null.
void appendGradient(CommandBuffer& buffer, size_t start, const Value& gradient, const Rect& box);

/// Fills the section's whole view with a gradient.
void fillView(const Brush& brush, const Value& gradient);

}  // namespace orrery
