#pragma once

#include "core/content/definitions.h"
#include "core/scene/scene_plan.h"
#include "formats/tiled/tiled_map.h"

namespace orrery::tiled {

struct MapOptions {
  /// The layers or groups that collide: null, a name or a list.
  const Value& solid;
  /// An LDtk level's tiles are in other maps. Each of these is {layer, name, Transform, TileMap}.
  const Value& tiles;
  /// If set, it is given a copy of all properties, to change what they refer to.
  std::function<void(Value&)> relink{};
};

/// Fails if `solid` has a name that none of the maps knows.
Status checkSolid(std::span<const TiledMap* const> maps, const Value& solid, const std::string& file);

/// The scene that a map describes. Each layer is followed by its entities.
Result<ScenePlan> planScene(const TiledMap& map, const MapOptions& options, World& world,
                            Definitions& definitions);

/// Null if there are no properties.
std::shared_ptr<const Origin> originOf(const Value& properties);

template <class T>
void addRecord(ScenePlan::Item& item, const World& world, const T& values) {
  item.blueprint.components.emplace_back(world.type<T>(), &values);
}

}  // namespace orrery::tiled
