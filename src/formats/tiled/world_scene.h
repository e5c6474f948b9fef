#pragma once

#include "core/engine/engine.h"
#include "formats/tiled/map_scene.h"

namespace orrery::tiled {

/// A map at its place in a world.
struct WorldLevel {
  const TiledMap* map = nullptr;
  std::string name{};
  Vec2 position{};
  /// As `MapOptions::tiles`.
  const Value* tiles = nullptr;
};

/// One scene of all the levels, in which they share the layers that are alike. `world` has its properties.
Result<ScenePlan> planWorld(const TiledMap& world, std::span<const WorldLevel> levels, const Value& solid,
                            Engine& engine);

}  // namespace orrery::tiled
