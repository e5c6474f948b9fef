#include "core/engine/module.h"
#include "core/scene/extension_points.h"
#include "modules/particles/drawing.h"
#include "modules/particles/emitter.h"

namespace orrery {
namespace {

/// Particles need not be near their entity, so an emitter culls itself.
constexpr Drawing emitterDrawing{
    [](const World& /*world*/, const Row& /*row*/) { return std::optional(endless); }, drawEmitter};
constexpr TeleportListener emittersFollow{teleportEmitters};

Emitter& changed(World& world, Row& row) {
  world.pool<Emitter>().mark(row);
  return row.as<Emitter>();
}

// `onDestroy` hooks may still hold an emitter that has been removed, which gives off nothing more.

void startEmitter(World& world, Row& row) {
  if (!row.is(Row::removed)) changed(world, row).restart(world, *row.owner);
}

void advance(World& world, Row& row, double seconds) {
  if (!row.is(Row::removed)) changed(world, row).fastForward(world, *row.owner, seconds);
}

void burst(World& world, Row& row, size_t count, std::optional<Vec2> at) {
  if (!row.is(Row::removed)) changed(world, row).burst(world, *row.owner, count, at);
}

void stopEmitter(World& world, Row& row) { changed(world, row).emitting = false; }
void pauseEmitter(World& world, Row& row) { changed(world, row).paused = true; }
void resumeEmitter(World& world, Row& row) { changed(world, row).paused = false; }
void clearEmitter(World& world, Row& row) { changed(world, row).swarm.clear(); }
size_t countParticles(const Row& row) { return row.as<Emitter>().swarm.living(); }
bool isSpent(const Row& row) { return row.as<Emitter>().progress.isSpent; }
Value listParticles(const Row& row) { return row.as<Emitter>().describeParticles(); }

}  // namespace

void installParticles(Module& module) {
  ComponentEntry& emitter = module.component<Emitter>().with(emitterDrawing);
  emitter.method<&startEmitter>(
      "start", "Starts the counter from its beginning and pre-warms. The living particles stay.");
  emitter.method<&stopEmitter>("stop", "Stops the counter, and lets the living particles play out.");
  emitter.method<&pauseEmitter>("pause", "Freezes the counter and the particles.");
  emitter.method<&resumeEmitter>("resume", "Ends a pause.");
  emitter.method<&advance>("advance", "Runs it for up to 600 seconds at once, where it stands.",
                           argument("seconds").range(0, 600));
  emitter.method<&burst>("burst",
                         "Adds particles now, whatever the counter is doing. `at` is a point in the scene to "
                         "use for the entity's.",
                         argument("count").whole().range(0, 4e6), argument("at"));
  emitter.method<&clearEmitter>("clear", "Removes the living particles.");
  emitter.method<&countParticles>("count", "How many particles live.");
  emitter.method<&isSpent>("isSpent", "Whether its last particle is gone, with no more to come.");
  emitter
      .method<&listParticles>(
          "particles",
          "The living particles, oldest first. It is for tests and tools, and too slow for each tick.")
      .returns("Particle[]");
  module.step<&forgetParticleSteps>(Stage::begin, WhilePaused::runs);
  module.extend(emittersFollow);
  namespace sheet = particles::sheet;
  module.constants("ShapeSheet", Value::object({{"squareTop", sheet::squareTop},
                                                {"squareSide", sheet::squareSide},
                                                {"circleTop", sheet::circleTop},
                                                {"glowTop", sheet::glowTop},
                                                {"smallest", sheet::smallest},
                                                {"largest", sheet::largest}}));
}

}  // namespace orrery
