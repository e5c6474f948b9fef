#pragma once

#include <span>

#include "engine/hook_queue.h"
#include "engine/pointing.h"
#include "engine/storms.h"
#include "flow/states.h"
#include "world/systems.h"

namespace orrery {

class Engine;

/// Work that the host must do before the schedule can go on. JavaScript reads it directly.
struct Batch {
  enum class Kind : uint8_t { done, hooks, screenUpdate, state };

  Kind kind = Kind::done;
  Hook hook = Hook::start;
  /// Of the rows; for a state, its StateHook.
  uint32_t count = 0;
  Row* const* rows = nullptr;
  double dt = 0;
};

/// The order of a tick, as a list of steps that can stop wherever JavaScript is due and be resumed.
class Schedule {
 public:
  /// Hooks that keep causing more hooks are cut off after this many rounds, and go on at the next chance.
  static constexpr int maxRounds = 32;

  /// After this many rounds of `onDestroy` in one commit, what those hooks made is freed without its own.
  static constexpr int maxLeavingRounds = 1000;

  explicit Schedule(Engine& engine);

  /// A tick `isInterpolated` if frames may show a part of it. The run is the same either way.
  void beginTick(bool isInterpolated = true);
  /// Between ticks: runs the `onDestroy` hooks that are due, and frees what has gone.
  void beginSettling();
  /// Does a whole settling, unless it needs the host.
  bool settleAlone();
  /// Has the next settling enter the states that set-up asked for, so that the first frame shows them.
  void openStates() { opensStates_ = true; }
  /// Runs until the host is needed, or to the end.
  const Batch& resume();

  [[nodiscard]] StormGuard& storms() { return storms_; }
  [[nodiscard]] bool isTicking() const { return isTicking_; }
  /// The time scale as it was when the tick began, so that all its steps agree; 0 while paused.
  [[nodiscard]] double rate() const { return rate_; }
  /// What the current batch of `onMessage` or collision hooks is about.
  [[nodiscard]] const Message& message() const { return message_; }
  [[nodiscard]] const Contact& contact() const { return contact_; }

 private:
  /// A step returns true to be run again once the hooks that it queued have been called.
  using Step = bool (Schedule::*)();

  bool open();
  bool commit();
  bool settle();
  bool deliverBeforeChange();
  bool changeState();
  bool activateNearby();
  bool runTimers();
  bool updateState();
  bool updateScreen();
  bool update();
  template <Phase phase>
  bool updateSystem();
  bool simulate();
  bool deliverContact();
  bool deliverMessage();
  bool lateUpdate();
  bool follow();
  bool fade();
  bool commitChange();
  bool close();

  bool queueLeaving();
  void callState(StateHook hook);

  Engine& engine_;
  HookQueue queue_;
  StormGuard storms_;
  DragStarts dragStarts_;
  std::span<const Step> steps_;
  bool isTicking_ = false;
  bool isInterpolated_ = true;
  double rate_ = 1;
  bool opensStates_ = false;
  /// A state, a fade or a late system has switched things since the last commit began.
  bool hasSwitched_ = false;
  /// Of the current step.
  int rounds_ = 0;
  int leavingRounds_ = 0;
  /// Calls of `onDestroy` on what those rounds made.
  size_t chainedLeaving_ = 0;
  /// The newest row's when those rounds began.
  uint32_t stampBeforeLeaving_ = 0;
  size_t leftInRound_ = 0;
  bool hasStartedForMessage_ = false;
  Batch batch_;
  Message message_;
  Contact contact_;
};

}  // namespace orrery
