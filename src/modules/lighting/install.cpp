#include "core/engine/module.h"
#include "modules/lighting/fog.h"
#include "modules/lighting/light.h"
#include "modules/lighting/scene_shading.h"

namespace orrery {
namespace lighting {
namespace {

// These two are used only in the compositor's instance, which holds no game.
LightMap lightMap;
std::vector<uint32_t> lampWords;

const void* reserveLights(uint32_t words) {
  lampWords.resize(words);
  return lampWords.data();
}

const void* runLights(int width, int height, int ambient) {
  return lightMap.paint(width, height, static_cast<uint32_t>(ambient), lampWords);
}

bool isInSight(const World& world, const Row& row, int32_t x, int32_t y) {
  auto& fogs = world.service<Fogs>();
  return fogs.refresh(row) && fogs.shows(row, {x, y});
}

bool isExplored(const Row& row, int32_t x, int32_t y) {
  return row.as<Fog>().explored.at({x, y}).has_value();
}

void forgetCells(World& world, Row& row) {
  world.pool<Fog>().mark(row);
  row.as<Fog>().explored = {};
}

void install(Module& module) {
  module.component<Light>();
  module.component<Occluder>();
  module.component<Glow>();
  constexpr Argument column = argument("column").whole().range(-maxCellDistance, maxCellDistance);
  constexpr Argument row = argument("row").whole().range(-maxCellDistance, maxCellDistance);
  ComponentEntry& fog = module.component<Fog>();
  fog.method<&isInSight>("isInSight", "Whether a Sight sees the cell now.", column, row);
  fog.method<&isExplored>("isExplored", "Whether the cell has been in sight at the end of a tick.", column,
                          row);
  fog.method<&forgetCells>("forget", "Covers all that has been explored.");
  module.component<Sight>();
  module.component<HiddenByFog>();
  module.service<Fogs>();
  module.service<SceneShading>();
  module.step<&Fogs::explore>(Stage::end);
  module.function<&reserveLights>("compositorReserveLights", "words");
  module.function<&runLights>("compositorRunLights", "width height ambient");
}

}  // namespace
}  // namespace lighting

void installLighting(Module& module) { lighting::install(module); }

}  // namespace orrery
