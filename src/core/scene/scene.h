#pragma once

#include <map>
#include <set>
#include <string_view>

#include "core/scene/transform.h"
#include "core/world/blueprint.h"

namespace orrery {

/// What a scene remembers of its file, so that it can be written back the same.
struct SceneSource {
  std::string file{};
  /// The file's "$schema".
  std::string schema{};
  /// The paths that the file gave as absolute, rather than relative to itself.
  std::set<std::string> absolutePaths{};
  /// For nodes that could not keep their ids from the file: the id in the file, by the id in this run.
  std::map<Id, Id> fileIds{};
};

/// The settings of a scene's node. Its children are its layers, in drawing order, and its cameras.
struct Scene {
  Vec2 gravity{};
  Color background = transparent;
  Color ambient = white;
  Vec2 boundsOrigin{};
  Vec2 boundsSize{};
  SceneSource source{};

  /// Keeps `source`, so that a restored scene is still written as the same file.
  [[nodiscard]] Value saveState(const World& world) const;
  Status loadState(World& world, const Value& state);
};

template <>
inline constexpr auto describe<Scene> = Description{
    "Scene", "A level.",
    fields(field<&Scene::gravity>("gravity", "Pixels per second squared."),
           field<&Scene::background>("background", "Fills each section that shows it."),
           field<&Scene::ambient>("ambient", "The light where no Light reaches. It multiplies what is lit."),
           field<&Scene::boundsOrigin>("boundsOrigin", "The top left of its map."),
           field<&Scene::boundsSize>("boundsSize", "The size of its map; 0 if it has none.").atLeast(0)),
    "", true};

/// Marks a scene that belongs to the whole game. No section shows it, and no state freezes it.
struct Everlasting {};

template <>
inline constexpr auto describe<Everlasting> = Description{"Everlasting", "", fields(), "", true};

/// Defines the components of this folder. A World needs them before it can hold a scene.
void defineSceneComponents(World& world);

/// Adds a layer on top of the scene's others, from {parallax, opacity, …}. `viewSize` is the game's size. By
/// default a layer is unshifted while a camera shows [0, 0] to `viewSize`, so a layer with no parallax is in
/// screen coordinates.
Result<Node*> createLayer(World& world, Node& scene, std::string_view name, const Value& options,
                          Vec2 viewSize);

/// Adds a camera from {name, position, rotation, size, zoom, …}. By default it shows [0, 0] to its size.
Result<Node*> createCamera(World& world, Node& scene, const Value& options, Vec2 viewSize);

/// Makes an entity under a layer or another entity. The caller has checked that there is room.
Node& createEntity(World& world, Node& parent, const Blueprint& blueprint, std::string_view name);

}  // namespace orrery
