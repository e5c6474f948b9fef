#include "modules/flow/timers.h"

#include "core/scene/pace.h"

namespace orrery {

void Timers::hashState(Hasher& hasher) const {
  for (const Timer& timer : running) timer.hash(hasher);
}

Value Timers::saveState(const World& /*world*/) const {
  Value saved;
  for (const Timer& timer : running) saved.push(timer.save());
  return saved;
}

Status Timers::loadState(World& world, const Value& saved) {
  running.clear();
  for (const Value& each : saved.items()) {
    ORRERY_ASSIGN(Timer timer, Timer::load(world, each));
    running.push_back(std::move(timer));
  }
  return {};
}

Result<double> startTimer(World& world, Node& owner, double state, const Value& options) {
  const Timer* replaced = nullptr;
  const std::string_view name = options["name"].string();
  for (const Timer& other : name.empty() ? std::span<Timer>() : timersOf(world, owner)) {
    if (other.name == name && other.state == state) replaced = &other;
  }
  ORRERY_ASSIGN(Timer timer, Timer::read(world, owner, options, replaced));
  if (!timer.name.empty())
    cancelTimers(world, owner,
                 [&](const Timer& other) { return other.name == timer.name && other.state == state; });
  timer.serial = nextSerial(world);
  timer.state = state;
  timer.begin(world, owner);
  Timers& timers =
      world.row<Timers>(owner) != nullptr ? world.touch<Timers>(owner) : world.add<Timers>(owner);
  return timers.running.emplace_back(std::move(timer)).serial;
}

void replaceEarlierTimers(World& world, const Node& owner) {
  const auto all = timersOf(world, owner);
  if (all.empty() || all.back().firstMessage().empty()) return;
  const std::string message = all.back().firstMessage();
  cancelTimers(world, owner, [&](const Timer& timer) {
    return timer.hasRun() && timer.name.empty() && timer.firstMessage() == message;
  });
}

std::span<Timer> timersOf(const World& world, const Node& owner) {
  Row* row = world.row<Timers>(owner);
  return row != nullptr ? row->as<Timers>().running : std::span<Timer>();
}

void cancelTimers(World& world, const Node& owner, const std::function<bool(const Timer&)>& matches) {
  Row* row = world.row<Timers>(owner);
  if (row == nullptr) return;
  std::erase_if(row->as<Timers>().running, std::cref(matches));
  if (row->as<Timers>().running.empty()) world.remove(*row);
}

void updateTimers(World& world, double rate, double tickRate, double state) {
  world.pool<Timers>().forEach([&](Row& row) {
    if (!row.is(Row::running)) return;
    bool anyDone = false;
    for (Timer& timer : row.as<Timers>().running) {
      const double ticks = timer.realTime ? 1 : rate;
      if (timer.paused || ticks == 0 || (timer.state != 0 && timer.state != state)) continue;
      timer.advance(world, *row.owner, ticks, tickRate);
      anyDone |= timer.isDone();
    }
    if (anyDone) cancelTimers(world, *row.owner, &Timer::isDone);
  });
}

}  // namespace orrery
