#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/scene/blend.h"
#include "core/world/world.h"
#include "modules/particles/actions.h"
#include "modules/particles/grammar.h"
#include "modules/particles/pictures.h"

namespace orrery {

enum class ParticleSpace : uint8_t { world, local };

struct Emitter {
  static constexpr int32_t defaultMaxParticles = 250'000;

  Value counter = Value::object({{"type", "steady"}, {"rate", 20}});
  Value initializers = Value::object();
  Value actions{};
  double prewarm = 0;
  double opacity = 1;
  int32_t maxParticles = defaultMaxParticles;
  int32_t seed = 0;
  ParticleSpace space = ParticleSpace::world;
  Blend blend = Blend::normal;
  bool emitting = true;
  bool paused = false;
  bool visible = true;
  bool destroyWhenSpent = false;
  std::string spentMessage = "emitterSpent";

  /// How far a run has come. It is in hashes and saves, but a scene file holds an effect that has not begun.
  struct Progress {
    Random random{};
    /// Since the counter started.
    double time = 0;
    double counted = 0;
    /// How much of the gap to the next release has passed, and where in its range that gap lies; 0 to 1.
    double phase = 0;
    double gap = 0.5;
    /// Particles in the world are kept relative to this, so that floats serve far from the scene's origin.
    Vec2 origin{};
    /// Where the entity was in the last step.
    Vec2 position{};
    bool isSeeded = false;
    bool isStarted = false;
    bool isLocal = false;
    /// It has had something to do since it was last spent.
    bool isBusy = false;
    bool isSpent = false;
    /// How far the entity went in the last step.
    Vec2 stride{};
    /// Tells the counter that `time` and `counted` belong to from others; 0 if it is not known.
    double counter = 0;
  };
  Progress progress{};
  particles::Swarm swarm{};

  // None of these is state.

  struct Compiled {
    /// The three fields that it was read from.
    Value from;
    particles::EmitterProgram program;
  };
  /// There is one as soon as there are particles.
  std::shared_ptr<const Compiled> compiled{};
  mutable particles::Pictures pictures{};
  /// The length of its step in the last tick, or 0 if it took none.
  double stepped = 0;
  bool isStale = false;
  bool hasReported = false;
  bool hasOverflowed = false;

  void start(World& world, Node& owner);
  void lateUpdate(World& world, Node& owner, double dt);
  void hashState(Hasher& hasher) const;
  [[nodiscard]] Value saveState(const World& world) const;
  Status loadState(World& world, const Value& state);

  /// Starts the counter from its beginning, and pre-warms.
  void restart(World& world, const Node& owner);
  void fastForward(World& world, const Node& owner, double seconds);
  /// `at` is in the scene, and stands in for the entity's position.
  void burst(World& world, const Node& owner, size_t count, std::optional<Vec2> at);
  /// A list of the living particles as they are drawn, for authors' tests and tools.
  [[nodiscard]] Value describeParticles() const;

 private:
  void compile(World& world);
  particles::Spaces prepare(World& world, const Node& owner);
  void step(const particles::Spaces& spaces, Vec2 velocity, double dt);
  void count(const particles::Spaces& spaces, Vec2 velocity, double dt);
  [[nodiscard]] bool isCounting() const;
  /// How many of so many particles may be born.
  size_t admit(size_t wanted);
};

template <>
inline constexpr auto describe<Emitter> = Description{
    "Emitter", "Gives off particles.",
    fields(
        field<&Emitter::counter>("counter", "When particles are born; null leaves it to `burst`.")
            .follows(particles::counterType),
        field<&Emitter::initializers>("initializers", "What they are born with.")
            .follows(particles::initializersType)
            .picturesAt("image"),
        field<&Emitter::actions>("actions", "What happens to them in each tick, in order.")
            .listOf(FieldType::json)
            .follows(particles::actionType),
        field<&Emitter::space>("space", "Whether they stay in the scene or move with the entity.")
            .oneOf("world\nlocal"),
        field<&Emitter::blend>("blend", "How they mix with what is under them.").oneOf(blendNames),
        field<&Emitter::opacity>("opacity", "0 is invisible.").range(0, 1),
        field<&Emitter::visible>("visible", "Whether they are drawn."),
        field<&Emitter::emitting>("emitting", "Whether the counter runs."),
        field<&Emitter::paused>("paused", "Stops its time."),
        field<&Emitter::prewarm>("prewarm", "Seconds to run at once when it starts.")
            .duration()
            .range(0, 600),
        field<&Emitter::maxParticles>("maxParticles", "None is born while so many live.").range(0, 4e6),
        field<&Emitter::seed>("seed", "Of its random numbers; 0 takes one from the game."),
        field<&Emitter::spentMessage>("spentMessage", "Sent to the entity when the last particle is gone."),
        field<&Emitter::destroyWhenSpent>("destroyWhenSpent", "Destroys the entity after that message."))};

/// The emitters at and below an entity leave no trail on the way to where it is now.
void teleportEmitters(World& world, Node& entity);

/// Call it as a tick opens, so that an emitter which then takes no step is drawn standing still.
void forgetParticleSteps(World& world);

}  // namespace orrery
