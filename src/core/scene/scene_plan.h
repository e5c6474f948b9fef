#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/scene/assets.h"
#include "core/scene/scene.h"

namespace orrery {

/// A whole scene, validated but not yet made. Readers fill one; `buildScene` then cannot fail.
struct ScenePlan {
  static constexpr size_t inScene = SIZE_MAX;

  /// A layer (with a Layer), a camera (with a Transform and a Camera) or an entity.
  struct Item {
    NodeKind kind = NodeKind::entity;
    /// The index of an earlier item, or `inScene` for a layer or camera.
    size_t parent = inScene;
    std::string name{};
    Blueprint blueprint{};
    bool active = true;
    /// Its id in the file, or none. Entity references anywhere in the plan hold these ids.
    Id fileId = Id::none;
    /// Whether its children stay in the plan's order. Otherwise its definition's come first, in theirs.
    bool keepsOrder = false;
  };

  /// The index of the last layer, after adding the default one if there is none.
  size_t topLayer(const World& world, Vec2 viewSize);
  /// Gives each of the blueprints' children an item, unless the plan lists it already. This moves the items.
  Status addParts(const World& world);
  /// Each asset that a field of the plan names.
  [[nodiscard]] std::set<AssetId> assets(AssetPaths& paths) const;

  Scene settings{};
  /// Holds the scene's own properties, if it has any.
  std::shared_ptr<const Origin> origin{};
  /// Siblings are made in this order.
  std::vector<Item> items{};
  /// What can only be checked once the assets have loaded.
  std::vector<std::function<Status(const Assets& assets, const std::string& file)>> lastChecks{};
  /// The scene's own id in the file, or none.
  Id fileId = Id::none;
  /// Whether each node takes its id from the file, if this run has not used that id.
  bool keepsIds = false;
};

/// Builds the scene, and changes references from the file's ids to the new nodes' ids. A reference to no item
/// becomes null. A plan with no layer or no camera gets a default one. The caller has checked that there is
/// room.
Node& buildScene(World& world, ScenePlan plan, std::string_view name, Vec2 viewSize);

}  // namespace orrery
