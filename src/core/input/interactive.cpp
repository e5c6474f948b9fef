#include "core/input/interactive.h"

#include "core/input/players.h"
#include "core/world/saved.h"

namespace orrery {

void Interactive::hashState(Hasher& hasher) const {
  if (grip.pointer == noPointer) return;
  hasher.addInteger(grip.pointer);
  hasher.addNumber(grip.offset.x);
  hasher.addNumber(grip.offset.y);
}

Value Interactive::saveState(const World& /*world*/) const {
  if (grip.pointer == noPointer) return {};
  return Value::array({grip.pointer, Value::reference(grip.section), grip.start, grip.last, grip.offset});
}

Status Interactive::loadState(World& world, const Value& saved) {
  const auto parts = saved.items();
  if (parts.size() != 5) return damaged(saved, "A press");
  const auto pointer = static_cast<uint32_t>(savedId(parts[0]));
  const Node* section = world.find(savedId(parts[1]));
  if (pointer >= pointerCount || (section != nullptr && !section->is(NodeKind::section)))
    return damaged(saved, "A press");
  grip = {pointer, savedId(parts[1]), parts[2].vector(), parts[3].vector(), parts[4].vector()};
  return {};
}

}  // namespace orrery
