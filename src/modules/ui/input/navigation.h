#pragma once

// Where the focus goes next.

#include "modules/ui/view/presentation.h"

namespace orrery::ui {

/// The nearest widget in the direction of a unit vector, or none. With `wraps`, the search goes on from the
/// far side.
Node* neighbourOf(Presentation& shown, const Node& from, Vec2 way, bool wraps);

/// The widget after or before one in the order of the boxes, or none at the end. With no `from`, the first or
/// the last.
Node* nextInOrder(Presentation& shown, const Node* from, bool isBackwards, const Node* within = nullptr);

}  // namespace orrery::ui
