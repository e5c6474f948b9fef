#include "core/engine/reading.h"

#include "core/scene/extension_points.h"

namespace orrery {

Status applySceneOptions(World& world, ScenePlan& plan, const Value& options, std::string_view taken) {
  Record settings(world.type<Scene>(), &plan.settings);
  for (const auto& [key, value] : options.members()) {
    if (key == taken) continue;
    const SceneOption* added = nullptr;
    for (const SceneOption& option : world.extensions<const SceneOption>()) {
      if (option.name == key) added = &option;
    }
    ORRERY_TRY(added != nullptr ? added->apply(plan, value, world)
                                : settings.set(key, value, {}, world.schema.assetPaths));
  }
  plan.settings = settings.as<Scene>();
  return {};
}

}  // namespace orrery
