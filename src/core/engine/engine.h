#pragma once

#include <string>

#include "core/base/random.h"
#include "core/content/definitions.h"
#include "core/engine/schedule.h"
#include "core/input/input.h"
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
  /// The canonical values of modules' options. One that is left out has its default.
  Value options{};
};

/// One game: everything that a run depends on, and nothing of the page around it.
class Engine {
 public:
  /// A service that a module has made for this game.
  struct Service {
    const ServiceEntry& entry;
    void* object;
    /// Of an optional module's saved service: its state in a new game, for a save that was made without it.
    Value blank{};
  };

  /// The modules must outlive it.
  explicit Engine(EngineSettings chosen, std::span<const Module> available = linkedModules());
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// The seconds that the current tick simulates, with the time scale; 0 while the game is paused.
  [[nodiscard]] double dt() const { return schedule.rate() / settings.tickRate; }
  /// The same or, between ticks, what the next will simulate.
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
  Glides glides;
  Schedule schedule;
  Random random;
  Warnings warnings;
  SpriteChecks spriteChecks;
  uint64_t tick = 0;
  /// How many nodes the members above made for themselves. They have the first ids, and are never destroyed.
  const uint32_t permanentNodes = world.nodes.lastId();

  /// Those that are installed.
  std::vector<const Module*> modules;
  std::vector<Service> services;
  /// The value of each of their options.
  Value options;

 private:
  void install(const Module& module);
};

}  // namespace orrery
