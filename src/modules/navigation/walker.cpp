#include "modules/navigation/walker.h"

#include "core/world/saved.h"

namespace orrery {

std::optional<Vec2> Walker::pointOf(const Value& destination) {
  const auto items = destination.items();
  const Value& x = items.size() == 2 ? items[0] : destination["x"];
  const Value& y = items.size() == 2 ? items[1] : destination["y"];
  const auto isValid = [](const Value& axis) { return axis.isNumber() && std::abs(axis.number()) <= 1e12; };
  if (!isValid(x) || !isValid(y)) return {};
  return Vec2{x.number(), y.number()};
}

Status Walker::checkDestination(const Value& destination, const ValueSource& /*source*/) {
  if (destination.isNull() || pointOf(destination)) return {};
  return fail(Code::invalidValue, "Walker.destination must be null or a point within 1e12 pixels, not ",
              destination.describe(), ".");
}

void Walker::hashState(Hasher& hasher) const {
  if (!reached) return;
  hasher.addNumber(reached->x);
  hasher.addNumber(reached->y);
}

Value Walker::saveState(const World& /*world*/) const { return reached ? Value(*reached) : Value(); }

Status Walker::loadState(World& /*world*/, const Value& state) {
  reached = pointOf(state);
  if (!reached && !state.isNull()) return damaged(state, "A walker's state");
  return {};
}

}  // namespace orrery
