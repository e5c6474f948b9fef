#pragma once

#include "modules/physics/body_sync.h"

namespace orrery {

/// Takes piles of characters apart, during one step.
class Scatterer {
 public:
  Scatterer(BodySync& bodySync, uint64_t stepNumber);
  ~Scatterer();

  /// A pile is a character, those that overlap it, those that overlap them, and so on. The oldest keep their
  /// places, and the others go to free ones nearby that they could walk to. Any for whom there is no room
  /// stay. All get the step's number as their `scatteredIn`.
  void scatter(Rigid& first);

 private:
  class Flood;

  Flood& floodFor(const Rigid& model, Vec2 pitch);
  std::vector<Rigid*> placeAlike(const std::vector<Rigid*>& waiting, std::vector<Rigid*>& unplaced);

  BodySync& bodySync_;
  uint64_t stepNumber_;
  /// Piles within one crowd share a search, or each would have to cross the crowd.
  std::vector<std::unique_ptr<Flood>> floods_;
};

}  // namespace orrery
