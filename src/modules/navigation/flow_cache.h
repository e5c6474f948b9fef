#pragma once

#include <map>

#include "modules/navigation/flow_field.h"

namespace orrery {

/// The costs of some layers under some options, and the fields that have been asked of them lately.
class Ground {
 public:
  Ground(TileCosts costs, Cell span) : grid(std::move(costs), span) {}

  /// It holds until the next call.
  FlowField& fieldTo(Cell goal);
  /// Counts a tick, and drops the fields that have not been used for a while.
  void age();

  CostGrid grid;

 private:
  struct Kept {
    std::unique_ptr<FlowField> field;
    uint32_t idleTicks = 0;
  };

  size_t bytes_ = 0;
  std::map<uint64_t, Kept> fields_;
  uint64_t newest_ = 0;
};

/// A game's grounds. Each is checked against its layers before it is used, so they change only how long an
/// answer takes, and are neither hashed nor saved.
class FlowCache {
 public:
  static constexpr double maxCells = 2048 * 2048;

  /// `options` is the JSON of `FlowFieldOptions`, or empty. The ground holds until the layers change.
  Result<std::shared_ptr<Ground>> groundOf(const World& world, const Node& entity, std::string_view options,
                                           Cell span = {1, 1});
  void age();

 private:
  struct Kept {
    Id entity;
    std::string options;
    std::vector<Id> layers;
    uint64_t digest;
    std::shared_ptr<Ground> ground;
    uint32_t idleTicks = 0;
  };

  std::vector<Kept> grounds_;
};

}  // namespace orrery
