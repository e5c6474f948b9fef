#include "modules/physics/characters/scattering.h"

#include <unordered_set>

#include "modules/physics/by_id.h"
#include "modules/physics/characters/mover.h"

namespace orrery {
namespace {

/// The places of a grid that a character could walk to if no other were in its way, nearest first.
class Flood {
 public:
  Flood(const Rigid& model, Vec2 pitch) : walker_(model, 0), pitch_(pitch) {
    walker_.passesBodies = true;
    if (walker_.escape()) reach({});
    origin_ = walker_.position;
  }

  std::optional<Vec2> next() {
    while (ring_.empty()) {
      if (frontier_.empty()) return {};
      radius_ += std::min(pitch_.x, pitch_.y) / 2;
      std::erase_if(frontier_, [&](Vec2 cell) {
        const bool isDue = length(cell * pitch_) <= radius_;
        if (isDue) ring_.push_back(cell);
        return isDue;
      });
    }
    const Vec2 cell = ring_.back();
    ring_.pop_back();
    const Vec2 place = origin_ + cell * pitch_;
    for (const Vec2 way : {Vec2{0, 1}, Vec2{0, -1}, Vec2{-1, 0}, Vec2{1, 0}}) {
      walker_.position = place;
      if (!reached_.contains(keyOf(cell + way)) && !walker_.move(way * pitch_)) reach(cell + way);
    }
    return place;
  }

 private:
  static uint64_t keyOf(Vec2 cell) {
    return static_cast<uint64_t>(static_cast<int64_t>(cell.x) * 0x40000001 + static_cast<int64_t>(cell.y));
  }
  void reach(Vec2 cell) {
    reached_.insert(keyOf(cell));
    frontier_.push_back(cell);
  }

  Mover walker_;
  Vec2 pitch_;
  Vec2 origin_;
  double radius_ = 0;
  /// The cells that have been reached but not given out: those within the radius, and the others.
  std::vector<Vec2> ring_;
  std::vector<Vec2> frontier_;
  std::unordered_set<uint64_t> reached_;
};

/// Takes a character out of its space, so that no search has to pass over all of a pile.
void lift(Rigid& rigid) {
  for (Part* part : rigid.parts) rigid.space->remove(*part);
}

void putBack(Rigid& rigid) {
  for (Part* part : rigid.parts) rigid.space->insert(*part);
}

std::vector<Rigid*> liftPile(Rigid& first, uint64_t stepNumber) {
  std::vector<Rigid*> pile;
  const auto add = [&](Rigid& rigid) {
    if (std::exchange(rigid.scatteredIn, stepNumber) == stepNumber) return;
    lift(rigid);
    pile.push_back(&rigid);
  };
  add(first);
  for (size_t i = 0; i < pile.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    for (Rigid* other : Mover(*pile[i], 0).overlappedCharacters(graze)) add(*other);
  }
  sortById(pile);
  return pile;
}

/// Finds places for the first character and those that are like it, and gives the others.
std::vector<Rigid*> placeAlike(const std::vector<Rigid*>& waiting, BodySync& bodySync,
                               std::vector<Rigid*>& unplaced) {
  const Mover model(*waiting.front(), 0);
  std::vector<Rigid*> alike;
  std::vector<Rigid*> others;
  Vec2 pitch;
  for (Rigid* rigid : waiting) {
    const Mover mover(*rigid, 0);
    const Vec2 size = mover.bounds().size();
    const bool isAlike = mover.filter() == model.filter() &&
                         std::max(mover.size(), model.size()) <= 1.5 * std::min(mover.size(), model.size());
    (isAlike ? alike : others).push_back(rigid);
    if (isAlike) pitch = {std::max({pitch.x, size.x, 1.0}), std::max({pitch.y, size.y, 1.0})};
  }

  Flood flood(*waiting.front(), pitch);
  for (Rigid* rigid : alike) {
    Mover mover(*rigid, 0);
    std::optional<Vec2> place = flood.next();
    while (place && mover.isBlockedAt(*place)) place = flood.next();
    if (!place) {
      unplaced.push_back(rigid);
      continue;
    }
    rigid->pose.position = rigid->before.position = {tidy(place->x), tidy(place->y)};
    rigid->trajectory.clear();
    rigid->ground = Id::none;
    putBack(*rigid);
    bodySync.writePose(*rigid);
  }
  return others;
}

}  // namespace

void scatterPile(Rigid& first, BodySync& bodySync, uint64_t stepNumber) {
  std::vector<Rigid*> waiting;
  for (Rigid* rigid : liftPile(first, stepNumber)) {
    if (Mover(*rigid, 0).isBlockedAt(rigid->pose.position))
      waiting.push_back(rigid);
    else
      putBack(*rigid);
  }
  std::vector<Rigid*> unplaced;
  while (!waiting.empty()) waiting = placeAlike(waiting, bodySync, unplaced);
  for (Rigid* rigid : unplaced) putBack(*rigid);
}

}  // namespace orrery
