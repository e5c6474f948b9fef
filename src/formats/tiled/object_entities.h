#pragma once

#include "core/content/definitions.h"
#include "core/scene/scene_plan.h"
#include "formats/tiled/tiled_map.h"

namespace orrery::tiled {

/// Turns the objects of one layer into entities of a plan.
struct ObjectEntities {
  const TiledMap& map;
  const MapLayer& layer;
  bool isSolid;
  /// The layer's index in the plan.
  size_t parent;
  World& world;
  Definitions& definitions;

  Status add(const Object& object, ScenePlan& plan) const;

 private:
  Status addLook(const Object& object, Blueprint& blueprint) const;
  Status addColliders(const Object& object, bool isInstance, ScenePlan& plan) const;
  Status applyProperties(const Object& object, Blueprint& blueprint) const;
  /// The shapes of its tile, in the entity's space.
  [[nodiscard]] std::vector<TileShape> tileShapes(const Object& object) const;
};

}  // namespace orrery::tiled
