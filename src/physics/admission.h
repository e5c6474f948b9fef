#pragma once

#include <set>
#include <string>

#include "physics/collider.h"
#include "scene/scene_plan.h"

namespace orrery {

/// Checks components against the limits of physics before they enter the World, so that the call which would
/// pass one is refused, and not a later step. No check changes the World.
class Admission {
 public:
  static constexpr size_t maxLayers = 64;

  explicit Admission(World& world) : world_(world) {}

  Status checkSpawn(const Blueprint& blueprint, const Node& parent);
  /// With `overwrites`, each item takes the place of the living node that has its id in the file.
  Status checkScene(const ScenePlan& plan, bool overwrites = false);
  /// These two pass values that do not parse, and leave them for the call itself to refuse.
  Status checkAddition(const Node& node, const ComponentType& type, const Value& values);
  Status checkWrite(const Row& row, const Value& values);

  /// JavaScript writes numbers and enums straight into a row, but must ask first for one larger than this.
  [[nodiscard]] std::optional<double> largestUnchecked(const ComponentType& type, const Field& field) const;
  /// Call when colliders have come in unchecked, as by a restore.
  void recount() { isStale_ = true; }

 private:
  using Names = std::set<std::string, std::less<>>;
  struct Candidate;

  [[nodiscard]] Candidate candidateOf(const Node* entity, std::span<const Record> records) const;
  Status checkLayers(std::span<const Collider* const> colliders, const std::set<const Node*>& replaced = {});

  World& world_;
  /// The layers that colliders name, and perhaps some that they no longer do.
  Names layers_;
  bool isStale_ = false;
};

}  // namespace orrery
