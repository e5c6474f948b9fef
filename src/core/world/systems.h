#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/world/blueprint.h"
#include "core/world/query.h"
#include "core/world/world.h"

namespace orrery {

/// The points of a tick at which a system may update, in their order.
enum class Phase : uint8_t { beforeUpdate, update, afterPhysics, afterCameras };

/// What a system has besides its node, which holds its name, flag and components.
class System {
 public:
  System(Node& node, std::optional<Query> query, Phase phase)
      : node_(&node), query_(std::move(query)), phase_(phase) {}

  [[nodiscard]] Node& node() const { return *node_; }
  [[nodiscard]] Phase phase() const { return phase_; }
  /// Entities, cameras and systems. Destroyed ones drop out at the next commit.
  [[nodiscard]] std::span<const Pin> parts() const { return parts_; }
  /// The entities among its parts and its query's matches. They are kept oldest first, so that the order does
  /// not depend on when the list was refreshed.
  [[nodiscard]] std::span<const Pin> entities() const { return entities_; }
  /// How `entities` changed between the system's last two updates.
  [[nodiscard]] std::span<const Pin> added() const { return added_; }
  [[nodiscard]] std::span<const Pin> removed() const { return removed_; }

  [[nodiscard]] bool hasPart(const Node& node) const {
    return node.slot < states_.size() && (states_[node.slot] & isPart) != 0;
  }
  /// Starts new `added` and `removed` lists, just before an update. Changes add up until then.
  void publish();

  /// Counts changes to any of the lists above, so that JavaScript can keep its copies.
  uint32_t revision = 1;

 private:
  friend class Systems;

  // Bits of `states_`.
  static constexpr uint8_t isPart = 1;
  static constexpr uint8_t isMember = 2;
  static constexpr uint8_t wasMember = 4;
  static constexpr uint8_t isPending = 8;

  uint8_t& stateOf(const Node& node);
  void reconsider(Node& entity);
  void tidy();

  Pin node_;
  std::optional<Query> query_;
  Phase phase_;
  std::vector<Pin> parts_;
  std::vector<Pin> entities_;
  std::vector<Pin> added_;
  std::vector<Pin> removed_;
  /// The entities that joined or left since `publish`.
  std::vector<Pin> pending_;
  /// Flags by node slot. A node with a flag set is pinned by a list above, so its slot is not reused.
  std::vector<uint8_t> states_;
  /// How many of `entities_` are in order.
  size_t sortedCount_ = 0;
  bool hasLeavers_ = false;
};

/// The systems of one game, in the order of creation.
class Systems {
 public:
  explicit Systems(World& world) : world_(world) {}

  /// Takes {parts, query, scene, components, active, phase}; a component is a name or a type's index. A
  /// failure changes nothing.
  Result<Node*> create(std::string_view name, const Value& options);
  [[nodiscard]] System* find(const Node& node) const;
  [[nodiscard]] std::span<const std::unique_ptr<System>> all() const { return systems_; }

  /// Refuses what cannot be a part, and a system that would come to contain itself.
  Status setParts(System& system, const Value& references);
  /// Switches a system on, and has its components start again.
  void activate(System& system);

  /// Brings every system's entities up to date with the world.
  void refresh();

  /// Saves the data that a system has besides its node.
  [[nodiscard]] Value save(const Node& node) const;
  /// Makes a system of a restored node, once every other node is back too.
  Status load(Node& node, const Value& saved);

 private:
  /// One to a line, in the order of `Phase`.
  static constexpr std::string_view phaseNames = "beforeUpdate\nupdate\nafterPhysics\nafterCameras";

  [[nodiscard]] static Result<Phase> readPhase(const Value& name);
  [[nodiscard]] Result<std::vector<Node*>> readParts(const Value& references, std::string_view system) const;
  [[nodiscard]] Result<std::optional<Query>> readQuery(const Value& options) const;
  [[nodiscard]] Result<Blueprint> readComponents(const Value& components) const;
  [[nodiscard]] bool contains(const Node& outer, const Node& inner) const;
  static void assignParts(System& system, std::span<Node* const> parts);

  World& world_;
  std::vector<std::unique_ptr<System>> systems_;
};

}  // namespace orrery
