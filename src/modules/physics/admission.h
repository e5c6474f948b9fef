#pragma once

#include <set>
#include <string>

#include "core/scene/extension_points.h"
#include "modules/physics/collider.h"

namespace orrery {

/// Checks components against the limits of physics.
class Admission final : public Gate {
 public:
  static constexpr size_t maxLayers = 64;

  explicit Admission(World& world) : world_(world) {}

  [[nodiscard]] bool mayRefuse(const Blueprint& blueprint) const override;
  Status checkSpawn(const Blueprint& blueprint, const Node& parent) override;
  Status checkScene(const ScenePlan& plan, bool overwrites) override;
  Status checkAddition(const Node& node, const ComponentType& type, const Value& values) override;
  Status checkWrite(const Row& row, const Value& values) override;
  [[nodiscard]] std::optional<double> largestUnchecked(const ComponentType& type,
                                                       const Field& field) const override;

  /// Call after colliders have been added without checks, as by a restore.
  void recount() { isStale_ = true; }

 private:
  using Names = std::set<std::string, std::less<>>;
  struct Candidate;

  [[nodiscard]] Candidate candidateOf(const Node* entity, std::span<const Record> records) const;
  Status checkLayers(std::span<const Collider* const> colliders, const std::set<const Node*>& replaced = {});

  World& world_;
  /// The collision layers that colliders name. It may include some that are no longer used.
  Names layers_;
  bool isStale_ = false;
};

}  // namespace orrery
