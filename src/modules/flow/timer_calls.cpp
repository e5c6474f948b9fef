#include "core/engine/inventory.h"
#include "core/scene/pace.h"
#include "modules/flow/flow.h"
#include "modules/flow/states.h"
#include "modules/flow/timers.h"

namespace orrery {
namespace {

constexpr size_t maxTimers = 1'000'000;

/// Counts timers, to enforce their limit. It recounts in each tick, so it is not saved.
struct TimerCount {
  /// Some of these may have ended.
  size_t counted = 0;

  void recount(const World& world) {
    counted = 0;
    world.pool<Timers>().forEach([&](const Row& row) {
      if (row.owner->alive()) counted += row.as<Timers>().size();
    });
  }
};

/// `Id::none` stands for the game itself.
Node& ownerOf(const World& world, Id id) { return id == Id::none ? gameNode(world) : *world.nodes.find(id); }

Result<double> startCounted(Engine& engine, TimerCount& count, Id owner, double state, const Value& options,
                            const Value* steps) {
  World& world = engine.world;
  if (count.counted >= maxTimers) count.recount(world);
  if (count.counted >= maxTimers) {
    engine.schedule.storms().noteRefused();
    return fail(Code::limitExceeded, "A game holds at most ", maxTimers, " timers and tweens.");
  }
  // The game's timeScale must be there for a tween to find.
  const bool addsPace = (owner == Id::none || steps != nullptr) && findGameWide<Pace>(world) == nullptr;
  if (addsPace) gameWide<Pace>(world);
  auto serial = startTimer(world, ownerOf(world, owner), state, options, steps);
  if (serial) {
    ++count.counted;
    engine.schedule.storms().noteDelayed(*serial);
  } else if (addsPace) {
    world.remove(*world.row<Pace>(gameNode(world)));
  }
  return serial;
}

Result<double> beginTimer(Engine& engine, TimerCount& count, Id owner, double state, const Value& options) {
  return startCounted(engine, count, owner, state, options, nullptr);
}

Result<double> beginSequence(const AssetWatch& /*watch*/, Engine& engine, TimerCount& count, Id owner,
                             double state, const Value& steps, const Value& options) {
  return startCounted(engine, count, owner, state, options, &steps);
}

/// Follows a timer that a system's `start` has begun. Without this, a `start` that runs again would add one
/// more timer each time.
void replaceEarlier(World& world, Id owner) {
  Timers* timers = timersOf(world, ownerOf(world, owner));
  if (timers == nullptr || timers->size() == 0) return;
  timers->endEarlier();
  tidyTimers(world, ownerOf(world, owner));
}

Timer* timerAt(const World& world, Id owner, double serial) {
  const Node* node = owner == Id::none ? &gameNode(world) : world.find(owner);
  Timers* timers = node != nullptr ? timersOf(world, *node) : nullptr;
  return timers != nullptr ? timers->withSerial(serial) : nullptr;
}

double findTimer(const World& world, Id owner, double state, const std::string& name) {
  Timers* timers = timersOf(world, ownerOf(world, owner));
  const Timer* found = timers != nullptr ? timers->find(Timers::By::nameOrMessage, state, name) : nullptr;
  return found != nullptr ? found->serial : 0;
}

enum class TimerPart : uint8_t { paused, remaining, progress };

/// -1 once it has ended.
double readTimer(const Engine& engine, Id owner, double serial, TimerPart part) {
  const Timer* timer = timerAt(engine.world, owner, serial);
  if (timer == nullptr) return -1;
  if (part == TimerPart::paused) return timer->paused ? 1 : 0;
  return part == TimerPart::remaining ? timer->remaining(engine.settings.tickRate)
                                      : timer->progress(engine.settings.tickRate);
}

void pauseTimer(World& world, Id owner, double serial, bool paused) {
  if (Timer* timer = timerAt(world, owner, serial)) timer->paused = paused;
}

void cancelTimer(World& world, Id owner, double serial) {
  Timer* timer = timerAt(world, owner, serial);
  if (timer == nullptr) return;
  timersOf(world, ownerOf(world, owner))->end(*timer);
  tidyTimers(world, ownerOf(world, owner));
}

void skipTimer(Engine& engine, Id owner, double serial) {
  World& world = engine.world;
  Timer* timer = timerAt(world, owner, serial);
  if (timer == nullptr) return;
  timer->skip(world, ownerOf(world, owner), engine.settings.tickRate);
  if (timer->isDone()) cancelTimer(world, owner, serial);
}

void cancelNamedTimers(World& world, Id owner, double state, const std::string& name) {
  const Node& node = ownerOf(world, owner);
  if (name.empty())
    return cancelTimers(world, node, [&](const Timer& timer) { return timer.state == state; });
  Timers* timers = timersOf(world, node);
  if (timers == nullptr) return;
  while (Timer* timer = timers->find(Timers::By::nameOrMessage, state, name)) timers->end(*timer);
  tidyTimers(world, node);
}

void runTimers(Engine& engine, const StateMachine& states) {
  World& world = engine.world;
  if (world.pool<Timers>().size() == 0) return;
  updateTimers(world, engine.schedule.rate(), engine.settings.tickRate, states.currentSerial());
  if (world.messages.size() < maxWaitingMessages) return;
  world.problems.push_back(
      {Code::limitExceeded,
       {},
       concat(maxWaitingMessages, " messages are waiting, so timers could send no more in this tick.")});
}

void cancelSenders(World& world, double first, const std::function<bool(const std::string&)>& shouldCancel) {
  world.pool<Timers>().forEach([&](const Row& row) {
    cancelTimers(world, *row.owner, [&](const Timer& timer) {
      return timer.serial >= first && !timer.firstMessage().empty() && shouldCancel(timer.firstMessage());
    });
  });
}

void listTimers(InventoryWriter& writer, const World& world, const Node* owner, double lastSerial) {
  Timers* timers = owner != nullptr ? timersOf(world, *owner) : nullptr;
  if (timers == nullptr) return;
  timers->forEach([&](const Timer& timer) {
    if (timer.serial <= lastSerial) return;
    const Value saved = timer.save();
    const std::string name =
        timer.name.empty() ? concat(saved["message"].string(), saved["steps"].items()[0]["message"].string())
                           : timer.name;
    writer.addSerial("timer", name, timer.serial, owner->id,
                     std::array{saved["steps"], saved["delay"], saved["repeat"], saved["data"]});
  });
}

constexpr DelayedSenders timersAsSenders{cancelSenders};
constexpr InventoryPart timersInInventory{listTimers};

}  // namespace

void addTimers(Module& module) {
  module.component<Timers>();
  module.service<TimerCount>();
  module.step<&TimerCount::recount>(Stage::begin, WhilePaused::runs);
  module.step<&runTimers>(Stage::timers, WhilePaused::runs);
  module.extend(timersAsSenders);
  module.extend(timersInInventory);
  module.function<&beginTimer>("beginTimer", "owner state options").recordedAs("timer.begin");
  module.function<&beginSequence>("beginSequence", "owner state steps options")
      .recordedAs("timer.beginSequence");
  module.function<&skipTimer>("skipTimer", "owner serial").recordedAs("timer.skip");
  module.function<&replaceEarlier>("replaceEarlierTimers", "owner").recordedAs("timer.replaceEarlier");
  module.function<&findTimer>("findTimer", "owner state name");
  module.function<&readTimer>("readTimer", "owner serial part");
  module.constants("TimerPart", Value::object({constant("paused", TimerPart::paused),
                                               constant("remaining", TimerPart::remaining),
                                               constant("progress", TimerPart::progress)}));
  module.function<&pauseTimer>("pauseTimer", "owner serial paused").recordedAs("timer.pause");
  module.function<&cancelTimer>("cancelTimer", "owner serial").recordedAs("timer.cancel");
  module.function<&cancelNamedTimers>("cancelNamedTimers", "owner state name")
      .recordedAs("timer.cancelNamed");
}

}  // namespace orrery
