#include "engine/schedule.h"

#include "engine/engine.h"
#include "flow/activation.h"
#include "flow/fade.h"
#include "flow/pace.h"
#include "flow/timers.h"
#include "particles/emitter.h"
#include "scene/animation.h"
#include "scene/camera.h"
#include "scene/motion.h"
#include "scene/shake.h"

namespace orrery {

Schedule::Schedule(Engine& engine) : engine_(engine), queue_(engine.world), storms_(engine.world) {}

void Schedule::beginTick(bool isInterpolated) {
  static constexpr auto tick = std::to_array<Step>({&Schedule::open,
                                                    &Schedule::deliverBeforeChange,
                                                    &Schedule::changeState,
                                                    &Schedule::activateNearby,
                                                    &Schedule::commit,
                                                    &Schedule::runTimers,
                                                    &Schedule::updateSystem<Phase::beforeUpdate>,
                                                    &Schedule::updateState,
                                                    &Schedule::updateScreen,
                                                    &Schedule::update,
                                                    &Schedule::updateSystem<Phase::update>,
                                                    &Schedule::commit,
                                                    &Schedule::simulate,
                                                    &Schedule::updateSystem<Phase::afterPhysics>,
                                                    &Schedule::deliverContact,
                                                    &Schedule::deliverMessage,
                                                    &Schedule::lateUpdate,
                                                    &Schedule::commit,
                                                    &Schedule::follow,
                                                    &Schedule::updateSystem<Phase::afterCameras>,
                                                    &Schedule::fade,
                                                    &Schedule::deliverBeforeChange,
                                                    &Schedule::changeState,
                                                    &Schedule::commitChange,
                                                    &Schedule::close});
  steps_ = tick;
  isTicking_ = true;
  isInterpolated_ = isInterpolated;
}

void Schedule::beginSettling() {
  static constexpr std::array<Step, 1> settling{&Schedule::settle};
  static constexpr std::array opening{&Schedule::changeState, &Schedule::settle};
  steps_ = std::exchange(opensStates_, false) ? std::span<const Step>(opening) : settling;
}

bool Schedule::settleAlone() {
  if (opensStates_ || engine_.world.hasLeaving()) return false;
  settle();
  return engine_.world.problems.empty();
}

const Batch& Schedule::resume() {
  batch_ = {};
  while (batch_.kind == Batch::Kind::done) {
    if (const auto run = queue_.nextRun(); !run.empty()) {
      batch_ = {Batch::Kind::hooks, queue_.hook(), static_cast<uint32_t>(run.size()), run.data(),
                engine_.dt()};
    } else if (steps_.empty()) {
      break;
    } else if (!(this->*steps_.front())()) {
      steps_ = steps_.subspan(1);
      rounds_ = 0;
      storms_.endDelivery();
    }
  }
  return batch_;
}

bool Schedule::open() {
  const Pace* pace = findGameWide<Pace>(engine_.world);
  rate_ = pace != nullptr ? pace->rate() : 1;
  if (isInterpolated_) engine_.placements.catchUp();
  engine_.placements.rest();
  forgetParticleSteps(engine_.world);
  storms_.beginTick();
  engine_.input.beginTick(engine_.world);
  dragStarts_ = updatePointing(engine_);
  // The last tick's must not pass for one of these.
  message_ = {};
  return false;
}

/// Nothing may be freed before its `onDestroy` has run, so these cannot wait for the next commit. A chain
/// through what was there already must end, and is never cut off; one through what the hooks make need not.
bool Schedule::queueLeaving() {
  World& world = engine_.world;
  if (!world.hasLeaving()) {
    leavingRounds_ = 0;
    chainedLeaving_ = 0;
    return false;
  }
  auto& rows = queue_.begin(Hook::onDestroy);
  world.takeLeaving(rows);
  if (leavingRounds_++ == 0) stampBeforeLeaving_ = world.lastStamp();
  if (leavingRounds_ <= StormGuard::freeRounds) return true;
  const auto ageOf = [&](uint32_t stamp) { return (world.lastStamp() - stamp) & Row::maxStamp; };
  const auto isNew = [&](const Row* row) { return ageOf(row->stamp) < ageOf(stampBeforeLeaving_); };
  chainedLeaving_ += std::ranges::count_if(rows, isNew);
  if (leavingRounds_ <= maxLeavingRounds && chainedLeaving_ <= StormGuard::maxChainedHooks) return true;
  if (const auto cut = std::ranges::find_if(rows, isNew); cut != rows.end()) {
    world.report(*(*cut)->owner,
                 fail(Code::limitExceeded, world.pool((*cut)->type).type().name,
                      ".onDestroy was not called, since onDestroy hooks had gone on making and "
                      "destroying things for ",
                      leavingRounds_ - 1, " rounds. Destroy them in a later tick."));
  }
  std::erase_if(rows, isNew);
  return true;
}

bool Schedule::commit() {
  hasSwitched_ = false;
  if (queueLeaving()) return true;
  engine_.screens.commit();
  holdBackFarOff(engine_.world);
  engine_.world.commit();
  engine_.systems.refresh();
  if (++rounds_ > maxRounds) return false;
  auto& rows = queue_.begin(Hook::start);
  engine_.world.takeUnstarted(rows);
  storms_.cutStarts(rows, rounds_);
  return !rows.empty();
}

bool Schedule::settle() {
  if (queueLeaving()) return true;
  engine_.screens.reconcile();
  engine_.world.commit();
  if (engine_.world.isWorthSweeping()) {
    engine_.systems.refresh();
    engine_.world.sweep();
  }
  return false;
}

/// A change may stop a scene, whose entities would then miss what is on its way to them.
bool Schedule::deliverBeforeChange() {
  return (leftInRound_ > 0 || engine_.states.isDue()) && deliverMessage();
}

bool Schedule::changeState() {
  const auto hook = engine_.states.advance(++rounds_ <= maxRounds);
  if (!hook) return false;
  hasSwitched_ = true;
  callState(*hook);
  return true;
}

void Schedule::callState(StateHook hook) {
  if (!engine_.states.stack().empty())
    batch_ = {.kind = Batch::Kind::state, .count = static_cast<uint32_t>(hook)};
}

/// Before the first commit, so that what is far away does not even start.
bool Schedule::activateNearby() {
  if (rate_ != 0) updateActivations(engine_.world);
  return false;
}

bool Schedule::runTimers() {
  if (rate_ != 0) engine_.physics.beginMoves();
  if (engine_.world.pool<Timers>().size() == 0) return false;
  updateTimers(engine_.world, rate_, engine_.settings.tickRate, engine_.states.currentSerial());
  storms_.checkTimerMessages();
  return false;
}

/// A state that is waiting for a fade to take it away has made its choice.
bool Schedule::updateState() {
  if (!engine_.states.hasWaiting() || engine_.states.isDue()) callState(StateHook::update);
  return false;
}

bool Schedule::updateScreen() {
  batch_.kind = Batch::Kind::screenUpdate;
  return false;
}

bool Schedule::update() {
  if (rate_ == 0) return false;
  queue_.begin(Hook::update, {.dt = engine_.dt()});
  queue_.addEntities();
  return false;
}

/// One at a time, since any earlier hook may have switched this system on or off.
template <Phase phase>
bool Schedule::updateSystem() {
  const auto systems = engine_.systems.all();
  if (rate_ == 0 || static_cast<size_t>(rounds_) >= systems.size()) return false;
  System& system = *systems[rounds_++];
  if (system.phase() != phase) return true;
  bool isReady = system.node().running;
  for (const Row* row = system.node().firstRow; row != nullptr; row = row->next) {
    isReady = isReady && (row->is(Row::started) || !row->is(Row::running));
  }
  if (!isReady) return true;
  // No commit is otherwise left in this tick, for what its hooks make or destroy.
  if (phase == Phase::afterCameras) hasSwitched_ = true;
  system.publish();
  queue_.begin(Hook::update, {.dt = engine_.dt()});
  queue_.add(system.node());
  return true;
}

bool Schedule::simulate() {
  if (rate_ == 0) return false;
  applyMotion(engine_.world, engine_.dt());
  engine_.physics.step(engine_.dt());
  return false;
}

/// One at a time, since a hook may destroy what the next contact is about.
bool Schedule::deliverContact() {
  if (!engine_.physics.nextContact(contact_)) {
    contact_ = {};
    return false;
  }
  queue_.begin(contact_.isStart ? Hook::onCollisionStart : Hook::onCollisionEnd, {.contact = &contact_});
  queue_.add(*contact_.self);
  if (contact_.collider.get() != contact_.self.get()) queue_.add(*contact_.collider);
  return true;
}

bool Schedule::deliverMessage() {
  World& world = engine_.world;
  if (!dragStarts_.empty()) finishDragStart(world, dragStarts_, message_);
  if (storms_.cutMessages()) leftInRound_ = 0;
  if (leftInRound_ == 0) {
    if (world.messages.empty() || ++rounds_ > maxRounds) return false;
    leftInRound_ = world.messages.size();
  }
  // What was spawned for a message must have started before it can hear it.
  auto& unstarted = queue_.begin(Hook::start);
  if (!std::exchange(hasStartedForMessage_, true)) {
    holdBackFarOff(engine_.world);
    world.takeUnstarted(unstarted);
  }
  if (!unstarted.empty()) return true;
  hasStartedForMessage_ = false;

  --leftInRound_;
  message_ = std::move(world.messages.front());
  world.messages.pop_front();
  queue_.begin(Hook::onMessage, {.message = &message_});
  if (message_.target == Id::none) {
    callState(StateHook::onMessage);
    queue_.addAll();
  } else if (Node* target = world.find(message_.target); target != nullptr && target->is(NodeKind::scene)) {
    queue_.addScene(*target);
  } else if (target != nullptr) {
    queue_.add(*target);
  }
  storms_.noteDelivery(queue_.size());
  return true;
}

bool Schedule::lateUpdate() {
  if (rate_ == 0) return false;
  queue_.begin(Hook::lateUpdate, {.dt = engine_.dt()});
  queue_.addAll();
  return false;
}

bool Schedule::follow() {
  updateShakes(engine_.world, engine_.dt());
  if (rate_ == 0) return false;
  updateAnimations(engine_.world, engine_.dt());
  engine_.assetChecks.update(engine_.world);
  updateCameras(engine_.world, engine_.dt());
  return false;
}

bool Schedule::fade() {
  hasSwitched_ |= updateFade(engine_.world, engine_.screens, 1 / engine_.settings.tickRate);
  return false;
}

bool Schedule::commitChange() {
  if (hasSwitched_) hasSwitched_ = commit();
  return hasSwitched_;
}

bool Schedule::close() {
  if (rate_ != 1) gameWide<Pace>(engine_.world).lead += rate_ - 1;
  engine_.physics.catchUp();
  if (isInterpolated_) engine_.placements.endTick();
  engine_.world.sweep();
  ++engine_.tick;
  isTicking_ = false;
  return false;
}

}  // namespace orrery
