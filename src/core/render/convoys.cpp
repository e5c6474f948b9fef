#include "core/render/convoys.h"

#include <bit>
#include <utility>

#include "core/render/target.h"

namespace orrery {
namespace {

/// A longer step is a jump.
constexpr double longestStep = 64;
/// Steps along one axis must agree almost exactly, or strangers in a crowd would often match. If both axes
/// agree, the rounding errors of physics are allowed for.
constexpr double fine = 1 << 24;
constexpr double coarse = 512;

/// Above 0, and below 2 to the power of 32.
uint64_t bucketOf(double step, double perPixel) {
  return static_cast<uint32_t>((step + longestStep) * perPixel + 1.5);
}

}  // namespace

void Convoys::begin(const Frame& frame) {
  frame_ = frame;
  movers_.swap(lastMovers_);
  convoys_.swap(lastConvoys_);
  movers_.clear();
  convoys_.clear();
}

const Convoys::Mover* Convoys::find(const std::vector<Mover>& movers, uint32_t slot) const {
  const uint32_t place = slot < places_.capacity() ? places_[slot] : none;
  return place < movers.size() && movers[place].slot == slot ? &movers[place] : nullptr;
}

bool Convoys::isWhole(double step) const {
  return step == 0 || (frame_.hasWholeScales && step == std::floor(step));
}

void Convoys::addNew(const Node& node) {
  if (find(movers_, node.slot) != nullptr) return;
  shown_.grow(node.slot) = placements_.at(node, frame_.alpha).position;
  places_.grow(node.slot) = none;
}

void Convoys::add(const Node& node) { track(node, false); }

uint32_t Convoys::track(const Node& node, bool evenIfWhole) {
  uint32_t& place = places_.grow(node.slot);
  if (find(movers_, node.slot) != nullptr) return place;
  const Vec2 position = placements_.at(node, frame_.alpha).position;
  const Vec2 step = position - std::exchange(shown_.grow(node.slot), position);
  const Mover* last = find(lastMovers_, node.slot);
  const auto lastConvoy = last != nullptr ? last->convoy : std::array{none, none};
  const bool wasAlone = lastConvoy[0] == none && lastConvoy[1] == none;
  if (wasAlone && !evenIfWhole && isWhole(step.x) && isWhole(step.y)) return none;
  if (!frame_.continues || !(std::abs(step.x) < longestStep && std::abs(step.y) < longestStep)) return none;
  place = static_cast<uint32_t>(movers_.size());
  movers_.push_back({.slot = node.slot,
                     .position = {position.x, position.y},
                     .step = {step.x, step.y},
                     .lastConvoy = lastConvoy});
  return place;
}

void Convoys::addCamera(const Node& camera, const Node* target) {
  const uint32_t first = track(camera, true);
  const uint32_t second = target != nullptr ? track(*target, true) : none;
  if (first == none || second == none) return;
  for (size_t axis = 0; axis < 2; axis++) {
    if (movers_[first].step[axis] * movers_[second].step[axis] > 0)
      join(movers_[first], movers_[second], axis);
  }
}

void Convoys::lead(Mover& mover, size_t axis) {
  const double step = mover.step[axis];
  const uint32_t last = mover.lastConvoy[axis];
  mover.convoy[axis] = static_cast<uint32_t>(convoys_.size());
  convoys_.push_back(last == none
                         ? Convoy{mover.position[axis] - step, mover.position[axis], step, true}
                         : Convoy{lastConvoys_[last].start, lastConvoys_[last].at + step, step, false});
}

void Convoys::join(Mover& first, Mover& second, size_t axis) {
  if (second.convoy[axis] != none) {
    if (first.convoy[axis] == none) first.convoy[axis] = second.convoy[axis];
    return;
  }
  if (first.convoy[axis] == none) lead(first, axis);
  second.convoy[axis] = first.convoy[axis];
  // A newcomer falls in with a convoy, and does not jolt it.
  Convoy& convoy = convoys_[first.convoy[axis]];
  if (const uint32_t last = second.lastConvoy[axis]; convoy.isNew && last != none)
    convoy = {lastConvoys_[last].start, lastConvoys_[last].at + convoy.step, convoy.step, false};
}

template <class KeyOf, class Meet>
void Convoys::pairUp(KeyOf keyOf, Meet meet) {
  const size_t mask = std::bit_ceil(3 * movers_.size()) - 1;
  seats_.assign(mask + 1, {});
  for (uint32_t index = 0; index < movers_.size(); index++) {
    const uint64_t key = keyOf(movers_[index]);
    if (key == 0) continue;
    size_t at = (key * 0x9e3779b97f4a7c15) >> 40 & mask;
    while (seats_[at].key != 0 && seats_[at].key != key) at = (at + 1) & mask;
    if (seats_[at].key == 0)
      seats_[at] = {key, index};
    else
      meet(movers_[seats_[at].mover], movers_[index]);
  }
}

void Convoys::form() {
  if (movers_.empty()) return;
  for (size_t axis = 0; axis < 2; axis++) {
    pairUp([&](const Mover& mover) { return mover.step[axis] == 0 ? 0 : bucketOf(mover.step[axis], fine); },
           [&](Mover& first, Mover& second) { join(first, second, axis); });
  }
  pairUp(
      [](const Mover& mover) {
        return bucketOf(mover.step[0], coarse) << 32 | bucketOf(mover.step[1], coarse);
      },
      [&](Mover& first, Mover& second) {
        for (size_t axis = 0; axis < 2; axis++) {
          if (std::abs(first.step[axis]) * coarse >= 1) join(first, second, axis);
        }
      });
  if (frame_.hasTicked) return;
  for (Mover& mover : movers_) {
    for (size_t axis = 0; axis < 2; axis++) {
      if (mover.step[axis] == 0 && mover.lastConvoy[axis] != none) lead(mover, axis);
    }
  }
}

Vec2 Convoys::shiftOf(const Node& node, Vec2 scale) const {
  const Mover* mover = find(movers_, node.slot);
  if (mover == nullptr) return {};
  const auto along = [&](size_t axis, double factor) {
    if (mover->convoy[axis] == none) return 0.0;
    const Convoy& convoy = convoys_[mover->convoy[axis]];
    const double pixels = Target::floorPixel(convoy.at * factor) - Target::floorPixel(convoy.start * factor);
    return pixels / factor - (convoy.at - convoy.start);
  };
  return {along(0, scale.x), along(1, scale.y)};
}

}  // namespace orrery
