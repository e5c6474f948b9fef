#pragma once

#include "core/engine/engine.h"
#include "core/scene/scene_plan.h"

namespace orrery {

/// Makes an entity in a scene or layer. `what` is a definition's name, or data: {definition, components,
/// properties} and the shorthands {image, size, position, rotation}. `options` are {name, position, rotation,
/// scale, z, active, layer, parent, properties}. On a failure nothing is made.
Result<Node*> spawn(Engine& engine, Node& where, const Value& what, const Value& options);

/// All of a spawn but where it goes, checked and ready to be used any number of times.
struct SpawnTemplate {
  Blueprint blueprint{};
  std::string name{};
  bool active = true;
  /// Whether some Gate must check each spawn of it.
  bool isGated = false;
};

/// Takes what `spawn` takes, and leaves out the layer and the parent.
Result<SpawnTemplate> readTemplate(Engine& engine, const Value& what, const Value& options);
/// Under an entity, in a layer, or in a scene's usual one. None where the other `spawn` would say what is
/// wrong.
Node* spawn(World& world, Node& where, const SpawnTemplate& prepared);

/// Adds an instance of each `static` definition that the plan lacks, on its top layer.
Status addStatics(Engine& engine, ScenePlan& plan);

/// Makes a planned scene under a name that must be free, and shows it if there is nothing to see yet.
Result<Node*> addScene(Engine& engine, ScenePlan plan, std::string_view name);

/// `base`, or else the first of "base 2", "base 3"… that no scene has.
std::string freeSceneName(const World& world, std::string_view base);

}  // namespace orrery
