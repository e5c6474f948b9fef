#include "engine/engine.h"

#include "flow/flow.h"
#include "flow/pace.h"
#include "input/interactive.h"
#include "particles/emitter.h"
#include "scene/scene.h"
#include "scene/waypoints.h"

namespace orrery {
namespace {

/// A component written in C++ joins the engine here, or through its module's function.
World& withBuiltIns(World& world) {
  defineSceneComponents(world);
  definePhysicsComponents(world);
  world.define<Emitter>();
  defineFlowComponents(world);
  world.define<Interactive>();
  world.define<Waypoints>();
  return world;
}

}  // namespace

Engine::Engine(const EngineSettings& chosen)
    : settings(chosen),
      assets(withBuiltIns(world).schema.assetPaths),
      placements(world),
      screens(world, settings.size),
      renderer(world, assets, placements),
      systems(world),
      states(world, systems, screens),
      definitions(world),
      physics(world, assets),
      schedule(*this),
      random{scramble(settings.seed)} {
  world.provide(assets);
  world.provide(input);
  world.provide(physics);
  world.provide(random);
  world.provide(warnings);
}

double Engine::time() const {
  const Pace* pace = findGameWide<Pace>(world);
  return (static_cast<double>(tick) + (pace != nullptr ? pace->lead : 0)) / settings.tickRate;
}

}  // namespace orrery
