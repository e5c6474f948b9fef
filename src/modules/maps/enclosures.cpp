#include "modules/maps/enclosures.h"

namespace orrery {
namespace {

/// Flooding from a cell takes about as long as passing this many.
constexpr size_t stepsPerFlood = 12;

}  // namespace

Enclosure::Enclosure(const GridAxes& axes, Cell seed) : axes_(axes), inside_{seed} {
  marks_.set(seed, insideMark);
}

bool Enclosure::grow(const PathQuery& query) {
  if (isSealed() || marks_.count() > maxCells) return false;
  const Cell cell = inside_[flooded_++];
  for (const Cell move : axes_.moves(false)) {
    const Cell next = axes_.moved(cell, move);
    if (covers(next)) continue;
    const bool isOpen = query.isOpen(next);
    marks_.set(next, isOpen ? insideMark : wallMark);
    (isOpen ? inside_ : wall_).push_back(next);
  }
  return true;
}

void Enclosure::shrink() {
  inside_ = std::vector<Cell>();
  flooded_ = 0;
  // An obstacle that touches nothing outside holds nothing in, so it need not be checked again.
  std::erase_if(wall_, [&](Cell cell) {
    for (const Cell move : axes_.moves(false)) {
      if (!covers(axes_.moved(cell, move))) return false;
    }
    marks_.set(cell, insideMark);
    return true;
  });
}

bool Enclosure::separates(Cell first, Cell second) const {
  return marks_.at(first) + marks_.at(second) == insideMark;
}

bool Enclosure::standsFor(const PathQuery& query) const {
  return axes_ == query.axes && std::ranges::none_of(wall_, [&](Cell cell) { return query.isOpen(cell); });
}

bool GoalSurvey::rulesOutNearerThan(double distance, size_t steps) {
  for (; steps > 0; --steps) {
    // No cell of a ring is nearer than its radius.
    const int32_t radius = std::max(std::abs(offset_.x), std::abs(offset_.y));
    if (radius >= distance) return true;
    if (radius > maxRadius) return false;
    const Cell cell = query_.axes.moved(query_.to, offset_);
    if (query_.distanceToGoal(cell) >= distance || (!flood_ && isRuledOut(cell))) {
      moveOn();
      continue;
    }
    if (!flood_) flood_.emplace(query_.axes, cell);
    // The start may be a blocked cell, and so lie in the wall.
    if (flood_->covers(query_.from)) return false;
    if (flood_->grow(query_)) {
      steps -= std::min(steps, stepsPerFlood) - 1;
      continue;
    }
    if (!flood_->isSealed()) return false;
    keep(std::move(*flood_));
    moveOn();
  }
  return false;
}

void GoalSurvey::encloseStart() {
  Enclosure around(query_.axes, query_.from);
  while (around.grow(query_)) {
  }
  if (around.isSealed()) keep(std::move(around));
}

bool GoalSurvey::isRuledOut(Cell cell) {
  for (size_t i = 0; i < known_.all.size(); ++i) {
    if (!known_.all[i].separates(query_.from, cell)) continue;
    if (!standing_[i]) standing_[i] = known_.all[i].standsFor(query_);
    if (*standing_[i]) return true;
  }
  return pockets_.at(cell) != 0 || !query_.isOpen(cell);
}

/// One step along a square spiral.
void GoalSurvey::moveOn() {
  flood_.reset();
  auto& [x, y] = offset_;
  if (y <= -std::abs(x)) {
    ++x;
  } else if (x > y && x > -y) {
    ++y;
  } else if (y > -x) {
    --x;
  } else {
    --y;
  }
}

void GoalSurvey::keep(Enclosure enclosure) {
  if (enclosure.inside().size() < KnownEnclosures::minCells) {
    for (const Cell cell : enclosure.inside()) pockets_.set(cell, 1);
    return;
  }
  enclosure.shrink();
  if (known_.all.size() == KnownEnclosures::maxCount) known_.all.erase(known_.all.begin());
  known_.all.push_back(std::move(enclosure));
  standing_ = {};
}

}  // namespace orrery
