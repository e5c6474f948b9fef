#pragma once

#include <string>

#include "base/random.h"
#include "content/definitions.h"
#include "engine/schedule.h"
#include "flow/states.h"
#include "input/input.h"
#include "physics/physics.h"
#include "render/renderer.h"
#include "scene/asset_checks.h"
#include "scene/assets.h"
#include "scene/placements.h"
#include "scene/screens.h"
#include "scene/sound.h"
#include "scene/warnings.h"
#include "world/systems.h"

namespace orrery {

struct EngineSettings {
  Vec2 size{800, 600};
  double tickRate = 60;
  uint64_t seed = 0;
};

/// One game: everything that a run depends on, and nothing of the page around it.
class Engine {
 public:
  explicit Engine(const EngineSettings& chosen);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// The seconds that the current tick simulates, with the time scale; 0 while the game is paused.
  [[nodiscard]] double dt() const { return schedule.rate() / settings.tickRate; }
  /// Seconds of simulation so far.
  [[nodiscard]] double time() const;

  // In the order of construction: each may use those above it.
  const EngineSettings settings;
  World world;
  Assets assets;
  Placements placements;
  Screens screens;
  Renderer renderer;
  Systems systems;
  StateMachine states;
  Definitions definitions;
  Input input;
  Physics physics;
  Schedule schedule;
  Random random;
  Volumes volumes;
  Warnings warnings;
  AssetChecks assetChecks;
  uint64_t tick = 0;
  /// How many nodes the members above made for themselves. They have the first ids, and are never destroyed.
  const uint32_t permanentNodes = world.nodes.lastId();
};

}  // namespace orrery
