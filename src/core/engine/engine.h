#pragma once

#include <string>

#include "core/base/random.h"
#include "core/content/definitions.h"
#include "core/engine/schedule.h"
#include "core/input/players.h"
#include "core/render/renderer.h"
#include "core/scene/asset_checks.h"
#include "core/scene/assets.h"
#include "core/scene/glides.h"
#include "core/scene/placements.h"
#include "core/scene/screens.h"
#include "core/scene/warnings.h"
#include "core/world/systems.h"

namespace orrery {

class Module;
struct ServiceEntry;

/// The modules in this build, in the order of scripts/modules.json. CMake writes its definition.
std::span<const Module> linkedModules();

struct EngineSettings {
  Vec2 size{800, 600};
  double tickRate = 60;
  uint64_t seed = 0;
  /// The modules that the game does not list, each with the names of its components and readers.
  Value absent{};
  /// The parsed values of modules' options. An option that is left out has its default.
  Value options{};
};

/// One game: everything that a run depends on, and nothing of the page around it.
class Engine {
 public:
  /// A service that a module has made for this game.
  struct Service {
    const ServiceEntry& entry;
    void* object;
    /// For a saved service of an optional module: its state in a new game. It is loaded if a save was made
    /// without the module.
    Value blank{};
  };

  /// The modules must outlive the engine.
  explicit Engine(EngineSettings chosen, std::span<const Module> available = linkedModules());
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// The seconds that the current tick simulates, with the time scale; 0 while the game is paused.
  [[nodiscard]] double dt() const { return schedule.rate() / settings.tickRate; }
  /// As `dt` during a tick. Between ticks, the seconds that the next tick will simulate.
  [[nodiscard]] double stepSeconds() const;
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
  Definitions definitions;
  Input input;
  Players players;
  Glides glides;
  Schedule schedule;
  Random random;
  Warnings warnings;
  SpriteChecks spriteChecks;
  uint64_t tick = 0;
  /// The number of nodes that the members above have created. These have the first ids, and are never
  /// destroyed.
  const uint32_t permanentNodes = world.nodes.lastId();

  /// The installed modules.
  std::vector<const Module*> modules;
  std::vector<Service> services;
  /// The value of each option of the installed modules.
  Value options;

 private:
  void install(const Module& module);
};

}  // namespace orrery
