#include "modules/editing/emitter_preview.h"

#include "modules/particles/emitter.h"

namespace orrery {
namespace {

/// Stands in for the game's code, where an emitter has no counter.
constexpr size_t sampleBurst = 30;
/// Seconds between the end of an effect and its next start, and the same where particles never die.
constexpr double shortRest = 0.4;
constexpr double longRest = 4;
/// Catching up follows each move of a drag, so it stops at these seconds, or these steps of one particle.
constexpr double longestCatchUp = 30;
constexpr size_t catchUpBudget = 4'000'000;
constexpr double catchUpStep = 1.0 / 60;

/// Runs an emitter that waits for `start()` too, and leaves its fields as they were.
class Borrowed {
 public:
  explicit Borrowed(Emitter& emitter)
      : emitter_(emitter),
        prewarm_(std::exchange(emitter.prewarm, 0)),
        emitting_(std::exchange(emitter.emitting, true)),
        paused_(emitter.paused) {}
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;
  ~Borrowed() {
    emitter_.prewarm = prewarm_;
    emitter_.emitting = emitting_;
    emitter_.paused = paused_;
  }

 private:
  Emitter& emitter_;
  double prewarm_;
  bool emitting_;
  bool paused_;
};

bool hasCounted(const Emitter& emitter) {
  const particles::Counter& rule = emitter.compiled->program.counter;
  return rule.kind == particles::Counter::Kind::none || emitter.progress.counted >= rule.total ||
         emitter.progress.time >= rule.duration - 1e-6;
}

}  // namespace

void EmitterPreview::clear(Row& row) {
  row.as<Emitter>().swarm = {};
  row.as<Emitter>().progress = {};
}

void EmitterPreview::start(World& world, Row& row, double seconds) {
  auto& emitter = row.as<Emitter>();
  const double span = std::min(emitter.prewarm + seconds, longestCatchUp);
  const Borrowed borrowed(emitter);
  clear(row);
  emitter.restart(world, *row.owner);
  if (emitter.counter.isNull()) emitter.burst(world, *row.owner, sampleBurst, {});
  size_t work = 0;
  for (int step = 0; step < std::lround(span / catchUpStep) && work < catchUpBudget; ++step) {
    emitter.fastForward(world, *row.owner, catchUpStep);
    work += emitter.swarm.slots();
  }
  age_ = seconds;
  rest_ = 0;
}

void EmitterPreview::follow(World& world, Row& row) {
  Value fields = Value::array();
  for (const Field& field : world.type<Emitter>().fields)
    fields.push(loadField(field, row.data(), world.schema.assetPaths));
  if (std::exchange(stamp_, row.stamp) == row.stamp && fields == fields_) return;
  fields_ = std::move(fields);
  start(world, row, row.as<Emitter>().paused ? 0 : age_);
}

void EmitterPreview::advance(World& world, Row& row, double seconds) {
  auto& emitter = row.as<Emitter>();
  {
    const Borrowed borrowed(emitter);
    emitter.fastForward(world, *row.owner, seconds);
  }
  age_ += seconds;
  const bool isEmpty = emitter.swarm.living() == 0;
  const bool neverDie = emitter.compiled->program.initializers.lifetime.high >= particles::forever;
  if (hasCounted(emitter) && (isEmpty || neverDie)) rest_ += seconds;
  if (rest_ >= (isEmpty ? shortRest : longRest)) start(world, row, 0);
}

}  // namespace orrery
