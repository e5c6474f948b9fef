#pragma once

#include "core/engine/engine.h"
#include "core/scene/scene_plan.h"

namespace orrery {

/// Makes an entity in a scene or layer. `what` is a definition's name, or data: {definition, components,
/// properties} and the shorthands {image, size, position, rotation}. `options` are {name, position, rotation,
/// scale, z, active, layer, parent, properties}. On a failure nothing is made.
Result<Node*> spawn(Engine& engine, Node& where, const Value& what, const Value& options);

/// Everything about a spawn except its parent, validated and ready to be used any number of times.
struct SpawnTemplate {
  Blueprint blueprint{};
  std::string name{};
  bool active = true;
  /// Whether some Gate must check each spawn of it.
  bool isGated = false;
};

/// Takes what `spawn` takes, and leaves out the layer and the parent.
Result<SpawnTemplate> readTemplate(Engine& engine, const Value& what, const Value& options);
/// Spawns under an entity, in a layer, or in a scene's default layer. Returns null where the other `spawn`
/// would return an error.
Node* spawn(World& world, Node& where, const SpawnTemplate& prepared);

/// Adds what the plan lacks: the children of its instances, and on its top layer an instance of each `static`
/// definition.
Status addFromDefinitions(Engine& engine, ScenePlan& plan);

/// Builds a planned scene under a name that must be unused, and shows it if no scene is shown yet.
Result<Node*> addScene(Engine& engine, ScenePlan plan, std::string_view name);

/// `base`, or else the first of "base 2", "base 3"… that no scene has.
std::string freeSceneName(const World& world, std::string_view base);

}  // namespace orrery
