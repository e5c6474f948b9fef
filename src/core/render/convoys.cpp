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
/// Beyond this, a member's distance to the others has really changed.
constexpr double mostDrift = 0.25;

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

inline bool Convoys::isWhole(double step) const {
  return step == 0 || (frame_.hasWholeScales && step == std::floor(step));
}

void Convoys::addNew(const Node& node) {
  if (find(movers_, node.slot) != nullptr) return;
  shown_.grow(node.slot) = placements_.at(node, frame_.alpha).position;
  places_.grow(node.slot) = none;
}

void Convoys::add(const Node& node) {
  // A crowd that moves by whole pixels, or stands, costs no more than this.
  if (lastConvoys_.empty() && node.slot < shown_.capacity()) {
    const Vec2 position = placements_.at(node, frame_.alpha).position;
    Vec2& shown = shown_[node.slot];
    if (isWhole(position.x - shown.x) && isWhole(position.y - shown.y)) {
      shown = position;
      return;
    }
  }
  track(node, false);
}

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
                     .drift = last != nullptr ? last->drift : PerAxis{},
                     .lastConvoy = lastConvoy});
  return place;
}

void Convoys::addCamera(const Node& camera, const Node* target) {
  const uint32_t first = track(camera, true);
  const uint32_t second = target != nullptr ? track(*target, true) : none;
  if (first == none || second == none) return;
  for (size_t axis = 0; axis < 2; axis++) {
    if (movers_[first].step[axis] * movers_[second].step[axis] > 0)
      follow(movers_[first], movers_[second], axis);
  }
}

void Convoys::follow(Mover& camera, Mover& target, size_t axis) {
  if (target.convoy[axis] != none) return;
  const double at = camera.position[axis];
  const double lag = target.position[axis] - at;
  // It sets the pace, so no other convoy may shift it.
  const double cameraStep = std::exchange(camera.step[axis], 0);
  Convoy convoy{
      {at - cameraStep, at}, {lag - target.step[axis] + cameraStep, lag}, target.step[axis], false, true};
  if (const uint32_t last = target.lastConvoy[axis]; last != none && lastConvoys_[last].isFollowed) {
    convoy.lead.start = lastConvoys_[last].lead.start;
    convoy.lag.start = lastConvoys_[last].lag.start;
  }
  target.convoy[axis] = static_cast<uint32_t>(convoys_.size());
  convoys_.push_back(convoy);
}

Convoys::Convoy Convoys::continued(uint32_t last, double step) const {
  const Convoy& old = lastConvoys_[last];
  return {{old.lead.start, old.lead.at + step}, old.lag, step, false, old.isFollowed && step == 0};
}

void Convoys::lead(Mover& mover, size_t axis) {
  const double step = mover.step[axis];
  const double at = mover.position[axis];
  const uint32_t last = mover.lastConvoy[axis];
  mover.convoy[axis] = static_cast<uint32_t>(convoys_.size());
  convoys_.push_back(last == none ? Convoy{.lead = {at - step, at}, .step = step} : continued(last, step));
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
    convoy = continued(last, convoy.step);
}

template <class KeyOf, class Meet>
void Convoys::pairUp(KeyOf keyOf, Meet meet) {
  const auto hashOf = [](uint64_t key) { return static_cast<size_t>((key * 0x9e3779b97f4a7c15) >> 40); };
  // In a crowd most movers have no match. Counting up to two for each hash, in a table that fits the cache,
  // finds the few that may.
  const size_t countMask = std::bit_ceil(8 * movers_.size()) - 1;
  counts_.assign(countMask + 1, 0);
  candidates_.resize(movers_.size());
  for (uint32_t index = 0; index < movers_.size(); index++) {
    candidates_[index] = {keyOf(movers_[index]), index};
    uint8_t& count = counts_[hashOf(candidates_[index].key) & countMask];
    count += count < 2 ? 1 : 0;
  }
  size_t kept = 0;
  for (const Seat candidate : candidates_) {
    candidates_[kept] = candidate;
    kept += candidate.key != 0 && counts_[hashOf(candidate.key) & countMask] == 2 ? 1 : 0;
  }
  candidates_.resize(kept);

  const size_t mask = std::bit_ceil(3 * kept) - 1;
  seats_.assign(mask + 1, {});
  for (const auto [key, index] : candidates_) {
    size_t at = hashOf(key) & mask;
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
  for (Mover& mover : movers_) {
    for (size_t axis = 0; axis < 2; axis++) {
      const double step = mover.step[axis];
      if (!frame_.hasTicked && step == 0 && mover.lastConvoy[axis] != none) lead(mover, axis);
      const uint32_t convoy = mover.convoy[axis];
      double& drift = mover.drift[axis];
      drift = convoy == none ? 0 : std::clamp(drift + step - convoys_[convoy].step, -mostDrift, mostDrift);
    }
  }
}

Vec2 Convoys::shiftOf(const Node& node, Vec2 scale) const {
  const Mover* mover = find(movers_, node.slot);
  if (mover == nullptr) return {};
  const auto along = [&](size_t axis, double factor) {
    if (mover->convoy[axis] == none) return 0.0;
    const Convoy& convoy = convoys_[mover->convoy[axis]];
    const auto rounding = [factor](Travel travel) {
      const double pixels =
          Target::floorPixel(travel.at * factor) - Target::floorPixel(travel.start * factor);
      return pixels / factor - (travel.at - travel.start);
    };
    return rounding(convoy.lead) + rounding(convoy.lag) - mover->drift[axis];
  };
  return {along(0, scale.x), along(1, scale.y)};
}

}  // namespace orrery
