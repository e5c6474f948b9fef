#pragma once

#include <vector>

#include "core/world/world.h"

namespace orrery {

class Engine;

/// A drag that began in this tick. Its entity stays where it was until it has heard `dragStart`.
struct DragStart {
  Id entity = Id::none;
  /// In its parent's space.
  Vec2 from{};
  /// Where the entity is to go, in world space, since the hook may give it another parent.
  Vec2 to{};
};
using DragStarts = std::vector<DragStart>;

/// Once a tick, after input: tells each Interactive what the mouse and fingers did to it, and drags it.
DragStarts updatePointing(Engine& engine);

/// If the message was the `dragStart` of one of these drags, moves its entity to the pointer.
void finishDragStart(World& world, DragStarts& starts, const Message& delivered);

}  // namespace orrery
