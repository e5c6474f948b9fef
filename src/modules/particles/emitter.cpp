#include "modules/particles/emitter.h"

#include <algorithm>

#include "core/scene/transform.h"
#include "core/scene/warnings.h"
#include "modules/particles/births.h"

namespace orrery {
namespace {

using namespace particles;

/// Sums of ticks fall a hair short of the moments that they stand for.
constexpr double slack = 1e-9;
/// Within this distance of their origin, floats place particles to a thousandth of a pixel.
constexpr double originReach = 8192;
/// A step that is longer than this, and differs from the last one by more, is a jump. It leaves no trail.
constexpr double longestStride = 128;
constexpr double fastForwardRate = 60;

void moveOrigin(Swarm& swarm, Vec2& origin, Vec2 to) {
  const Vec2 shift = origin - to;
  origin = to;
  if (!(length(shift) < 1e12)) return swarm.clear();
  for (size_t i = 0; i < swarm.vectors(); ++i) {
    for (const Column column : {Column::x, Column::lastX}) swarm[column][i] += static_cast<float>(shift.x);
    for (const Column column : {Column::y, Column::lastY}) swarm[column][i] += static_cast<float>(shift.y);
  }
  swarm.settle();
}

/// Counters with the same number are one effect that is being tuned, such as a stream whose rate varies.
double identityOf(const Counter& counter) {
  // Each kind has its own negative number, and 0 is left for "not known".
  return counter.kind == Counter::Kind::blast ? counter.count + 1 : -static_cast<int>(counter.kind);
}

/// An entity that is scaled to nothing has no inverse, and gathers every point at its origin.
Matrix inverseOf(const Matrix& matrix) {
  return matrix.determinant() != 0 ? matrix.inverse() : Matrix{0, 0, 0, 0};
}

}  // namespace

void Emitter::compile(World& world) {
  world.pool<Emitter>().forEachChanged(Watcher::owner, [](Row& row) {
    auto& each = row.as<Emitter>();
    if (each.compiled == nullptr) return;
    const auto from = each.compiled->from.items();
    if (from[0] != each.counter || from[1] != each.initializers || from[2] != each.actions)
      each.isStale = true;
  });
  if (compiled != nullptr && !isStale) return;
  compiled = std::make_shared<Compiled>(
      Compiled{Value::array({counter, initializers, actions}), readProgram(counter, initializers, actions)});
  pictures = {};
  isStale = hasReported = false;
}

Spaces Emitter::prepare(World& world, const Node& owner) {
  compile(world);
  const Pose pose = owner.is(NodeKind::entity) ? worldPose(owner) : Pose{};
  const Vec2 position = std::isfinite(pose.position.x + pose.position.y) ? pose.position : Vec2{};
  if (!std::exchange(progress.isSeeded, true)) {
    // Reading the game's stream does not move it on.
    const uint64_t own = world.service<Random>().state ^ scramble(static_cast<uint32_t>(owner.id));
    progress.random.state = scramble(seed != 0 ? static_cast<uint32_t>(seed) : own);
    progress.position = position;
  }
  const double identity = identityOf(compiled->program.counter);
  if (const double before = std::exchange(progress.counter, identity); before != 0 && before != identity)
    progress.time = progress.counted = progress.phase = 0;

  const bool isLocal = space == ParticleSpace::local;
  if (std::exchange(progress.isLocal, isLocal) != isLocal && swarm.slots() > 0) {
    if (!isLocal) progress.origin = position;
    const Matrix fromEntity = Matrix{.x = -progress.origin.x, .y = -progress.origin.y} * Matrix::of(pose);
    changeSpace(swarm, isLocal ? inverseOf(fromEntity) : fromEntity);
  }
  if (isLocal) return {{}, inverseOf(Matrix::of(pose))};

  if (swarm.slots() == 0 || length(position - progress.origin) > originReach)
    moveOrigin(swarm, progress.origin, position);
  const Matrix fromScene{.x = -progress.origin.x, .y = -progress.origin.y};
  return {fromScene * Matrix::of(pose), fromScene};
}

bool Emitter::isCounting() const {
  const Counter& rule = compiled->program.counter;
  return emitting && rule.kind != Counter::Kind::none && progress.counted < rule.total &&
         progress.time < rule.duration - slack;
}

size_t Emitter::admit(size_t wanted) {
  const auto most = static_cast<size_t>(maxParticles);
  const size_t room = most - std::min(most, swarm.living());
  // A limit that the author chose is meant to be met.
  hasOverflowed |= wanted > room && maxParticles == defaultMaxParticles;
  return std::min(wanted, room);
}

/// Each release gets its own moment within the step, so that a stream is even at any tick rate.
void Emitter::count(const Spaces& spaces, Vec2 velocity, double dt) {
  const EmitterProgram& program = compiled->program;
  const Counter& rule = program.counter;
  // A pulse opens its period, and one of a stream closes it.
  const bool opens = rule.kind == Counter::Kind::blast || rule.kind == Counter::Kind::pulse;
  const double span = std::min(dt, rule.duration - progress.time);
  if (opens && progress.time == 0) progress.phase = 1;
  progress.time += dt;
  for (double used = 0; progress.counted < rule.total && rule.rate.low > 0;) {
    const double gap = 1 / rule.rate.high + (1 / rule.rate.low - 1 / rule.rate.high) * progress.gap;
    const double due = used + (1 - progress.phase) * gap;
    if (!std::isfinite(due)) return;
    if (due > span + (opens ? -slack : slack)) {
      progress.phase += (span - used) / gap;
      return;
    }
    used = due;
    progress.phase = 0;
    if (rule.kind == Counter::Kind::random) progress.gap = progress.random.next();
    const double released = std::min(rule.count, rule.total - progress.counted);
    progress.counted += released;
    giveBirth(swarm, program.initializers, {spaces.fromEntity, velocity}, progress.random,
              admit(static_cast<size_t>(released)), std::clamp(dt - used, 0.0, dt), dt);
  }
}

void Emitter::step(const Spaces& spaces, Vec2 velocity, double dt) {
  if (swarm.slots() > 0) runActions(swarm, compiled->program, spaces, progress.random, dt);
  if (!isCounting()) return;
  progress.isBusy = true;
  progress.isSpent = false;
  count(spaces, velocity, dt);
}

void Emitter::start(World& world, Node& owner) {
  if (progress.isStarted || !emitting) return;
  const bool wasPaused = paused;
  restart(world, owner);
  paused = wasPaused;
}

void Emitter::restart(World& world, const Node& owner) {
  prepare(world, owner);
  emitting = true;
  paused = false;
  progress.time = progress.counted = progress.phase = 0;
  progress.gap = progress.random.next();
  progress.position = owner.is(NodeKind::entity) ? worldPose(owner).position : Vec2{};
  progress.isStarted = true;
  progress.isSpent = false;
  // Even a blast of nothing ends.
  progress.isBusy |= compiled->program.counter.kind != Counter::Kind::none;
  fastForward(world, owner, prewarm);
}

void Emitter::fastForward(World& world, const Node& owner, double seconds) {
  const Spaces spaces = prepare(world, owner);
  const auto steps = static_cast<int>(std::ceil(seconds * fastForwardRate));
  for (int i = 0; i < steps; ++i) step(spaces, {}, seconds / steps);
}

void Emitter::burst(World& world, const Node& owner, size_t count, std::optional<Vec2> at) {
  const Spaces spaces = prepare(world, owner);
  Matrix place = spaces.fromEntity;
  if (at) {
    const Vec2 point = spaces.fromScene.apply(*at);
    place.x = point.x;
    place.y = point.y;
  }
  giveBirth(swarm, compiled->program.initializers, {place}, progress.random, admit(count), 0, 0);
  progress.isBusy = true;
  progress.isSpent = false;
}

void Emitter::lateUpdate(World& world, Node& owner, double dt) {
  if (paused || dt <= 0 || !owner.is(NodeKind::entity)) return;
  const Spaces spaces = prepare(world, owner);
  // A tick later than the message, so that the entity hears it and may start the emitter again.
  if (progress.isSpent && destroyWhenSpent && !isCounting()) return world.destroy(owner);

  const Vec2 position = worldPose(owner).position;
  const Vec2 stride = position - std::exchange(progress.position, position);
  const Vec2 change =
      stride - std::exchange(progress.stride, std::isfinite(length(stride)) ? stride : Vec2{});
  const bool hasTravelled = length(stride) <= longestStride || length(change) <= longestStride;
  step(spaces, !progress.isLocal && hasTravelled ? stride / dt : Vec2{}, dt);
  stepped = dt;

  if (std::exchange(hasOverflowed, false) && world.service<Warnings>().isNew("maxParticles")) {
    world.service<Warnings>().add(
        world, owner,
        fail(Code::limitExceeded, "The Emitter has ", maxParticles,
             " particles, so no more are born. Raise maxParticles, or lower it to keep to a budget."));
  }

  pictures.refresh(compiled->program.initializers, world.service<Assets>());
  if (!pictures.problem.empty() && !std::exchange(hasReported, true))
    world.report(owner, fail(Code::unknownName, "Emitter.initializers.animation.", pictures.problem));

  if (!progress.isBusy || swarm.living() > 0 || isCounting()) return;
  progress.isBusy = false;
  progress.isSpent = true;
  if (!spentMessage.empty()) world.messages.push_back({owner.id, spentMessage});
}

void teleportEmitters(World& world, Node& entity) {
  forEachInTree(entity, [&](const Node& node) {
    Row* row = world.row<Emitter>(node);
    if (row == nullptr || !row->as<Emitter>().progress.isSeeded) return;
    world.touch<Emitter>(node).progress.position = worldPose(node).position;
  });
}

void forgetParticleSteps(World& world) {
  world.pool<Emitter>().forEach([](Row& row) { row.as<Emitter>().stepped = 0; });
}

}  // namespace orrery
