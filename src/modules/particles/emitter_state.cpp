// An Emitter's state as hashes, saves and authors see it.

#include <algorithm>
#include <bit>

#include "modules/particles/emitter.h"

namespace orrery {
namespace {

using namespace particles;

constexpr size_t progressNumbers = 18;
/// Saves of format 1 end after these, and the rest are then 0.
constexpr size_t leastProgressNumbers = 15;

std::array<double, progressNumbers> numbersOf(const Emitter::Progress& p) {
  const auto flag = [](bool on) { return on ? 1.0 : 0.0; };
  return {static_cast<double>(p.random.state >> 32),
          static_cast<double>(p.random.state & UINT32_MAX),
          p.time,
          p.counted,
          p.phase,
          p.gap,
          p.origin.x,
          p.origin.y,
          p.position.x,
          p.position.y,
          flag(p.isSeeded),
          flag(p.isStarted),
          flag(p.isLocal),
          flag(p.isBusy),
          flag(p.isSpent),
          p.stride.x,
          p.stride.y,
          p.counter};
}

std::optional<Emitter::Progress> progressOf(std::span<const Value> saved) {
  const bool isWhole = saved.size() == progressNumbers || saved.size() == leastProgressNumbers;
  if (!isWhole || !std::ranges::all_of(saved, &Value::isNumber)) return {};
  const auto n = [&](size_t index) { return index < saved.size() ? saved[index].number() : 0; };
  const auto within = [&](size_t index, double max) { return n(index) >= 0 && n(index) <= max; };
  // Rounding leaves a phase a hair outside 0 to 1.
  const bool isPlausible = within(0, UINT32_MAX) && within(1, UINT32_MAX) && within(2, 1e18) &&
                           within(3, 1e18) && std::abs(n(4) - 0.5) < 0.6 && within(5, 1);
  if (!isPlausible) return {};
  return Emitter::Progress{{static_cast<uint64_t>(n(0)) << 32 | static_cast<uint64_t>(n(1))},
                           n(2),
                           n(3),
                           n(4),
                           n(5),
                           {n(6), n(7)},
                           {n(8), n(9)},
                           n(10) != 0,
                           n(11) != 0,
                           n(12) != 0,
                           n(13) != 0,
                           n(14) != 0,
                           {n(15), n(16)},
                           n(17)};
}

}  // namespace

void Emitter::hashState(Hasher& hasher) const {
  for (const double number : numbersOf(progress)) hasher.addNumber(number);
  swarm.hash(hasher);
}

Value Emitter::saveState(const World& /*world*/) const {
  if (!progress.isSeeded) return {};
  Value numbers;
  for (const double number : numbersOf(progress)) numbers.push(number);
  Value state;
  state.append("progress", std::move(numbers));
  state.append("particles", swarm.save());
  return state;
}

Status Emitter::loadState(World& world, const Value& state) {
  const auto saved = state.isNull() ? Progress{} : progressOf(state["progress"].items());
  Swarm loaded;
  if (!saved || (!state.isNull() && !loaded.load(state["particles"])))
    return fail(Code::invalidValue, "The saved particles of an Emitter are damaged.");
  progress = *saved;
  swarm = std::move(loaded);
  compile(world);
  return {};
}

Value Emitter::describeParticles() const {
  Value list = Value::array();
  const Vec2 origin = progress.isLocal ? Vec2{} : progress.origin;
  for (size_t slot = 0; slot < swarm.slots(); ++slot) {
    const auto read = [&](Column column) -> double { return swarm.at(column, slot); };
    if (read(Column::lifetime) == 0) continue;
    const double lived = std::min(read(Column::age) / read(Column::lifetime), 1.0);
    const Moment& moment =
        compiled->program.life[static_cast<size_t>(std::lround(lived * EmitterProgram::lifeSteps))];
    const auto own = swarm.at<Color>(Column::color, slot);
    const auto now = std::bit_cast<Color>(moment.color);
    const auto times = [](uint8_t a, uint8_t b) { return static_cast<uint8_t>((a * b + 127) / 255); };
    Value& out = list.push({});
    const auto point = [&](const char* key, Vec2 at) {
      Value& added = out.append(key, {});
      added.append("x", at.x);
      added.append("y", at.y);
    };
    point("position", origin + Vec2{read(Column::x), read(Column::y)});
    point("velocity", {read(Column::vx), read(Column::vy)});
    out.append("age", read(Column::age));
    out.append("lifetime", read(Column::lifetime) > maxAmount ? Value() : read(Column::lifetime));
    out.append("scale", read(Column::scale) * moment.scale);
    out.append("rotation", read(Column::rotation));
    out.append("alpha", times(own.a, now.a) / 255.0);
    out.append("color", formatColor({times(own.r, now.r), times(own.g, now.g), times(own.b, now.b), 255}));
  }
  return list;
}

}  // namespace orrery
