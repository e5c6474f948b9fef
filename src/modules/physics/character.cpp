#include "modules/physics/character.h"

#include "core/world/saved.h"

namespace orrery {
namespace {

std::array<double, 5> numbersOf(const Sidestep& state) {
  return {state.side, state.lost, state.walked, state.wait, state.isGoing ? 1.0 : 0.0};
}

}  // namespace

void Character::hashState(Hasher& hasher) const {
  if (sidestep.side == 0) return;
  for (const double number : numbersOf(sidestep)) hasher.addNumber(number);
}

/// The stature, alone or in a list before the numbers of the sidestep.
Value Character::saveState(const World& /*world*/) const {
  if (sidestep.side == 0) return stature != Vec2{} ? Value(stature) : Value();
  Value saved = Value::array();
  saved.push(stature);
  for (const double number : numbersOf(sidestep)) saved.push(number);
  return saved;
}

Status Character::loadState(World& /*world*/, const Value& state) {
  const auto parts = state.items();
  const bool hasSidestep = parts.size() == 1 + numbersOf(sidestep).size();
  stature = (hasSidestep ? parts[0] : state).vector();
  if (!hasSidestep) return {};
  if (std::abs(parts[1].number()) != 1) return damaged(state, "A character's state");
  sidestep = {parts[1].number(), parts[2].number(), parts[3].number(), parts[4].number(),
              parts[5].number() != 0};
  return {};
}

}  // namespace orrery
