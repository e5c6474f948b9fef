#pragma once

#include <span>

#include "core/engine/hook_queue.h"
#include "core/engine/pointing.h"
#include "core/engine/stage.h"
#include "core/engine/storms.h"
#include "core/world/systems.h"

namespace orrery {

/// Work that the host must do before the schedule can go on. JavaScript reads it directly.
struct Batch {
  enum class Kind : uint8_t { done, hooks, screenUpdate, request };

  Kind kind = Kind::done;
  Hook hook = Hook::start;
  /// The number of rows or, for a module's request, a code that the module's TypeScript understands.
  uint32_t count = 0;
  Row* const* rows = nullptr;
  double dt = 0;
};

/// The steps of a tick, in order. It pauses whenever JavaScript must run, and `resume` continues it.
class Schedule {
 public:
  /// Hooks that keep causing more hooks are stopped after this many rounds, and continue at the next
  /// opportunity.
  static constexpr int maxRounds = 32;

  /// After this many rounds of `onDestroy` in one commit, what those hooks created is freed without calling
  /// `onDestroy`.
  static constexpr int maxLeavingRounds = 1000;

  explicit Schedule(Engine& engine);

  /// Adds a module's step. Call `arrange` after the last one.
  void add(Stage stage, TickStep step) { added_[static_cast<size_t>(stage)].push_back(step); }
  void arrange();

  /// `isInterpolated` says whether frames may be drawn part of the way through this tick. It does not affect
  /// the simulation.
  void beginTick(bool isInterpolated = true);
  /// Starts settling, which is done between ticks: runs pending `onDestroy` hooks, and frees what was
  /// destroyed.
  void beginSettling();
  /// Settles at once if the host is not needed. Returns false if the host must finish the work.
  bool settleAlone();
  /// Makes the next settling run the steps of `Stage::opening`, so that the first frame shows their effect.
  void requestOpening() { isOpening_ = true; }
  /// Runs until the host is needed, or to the end.
  const Batch& resume();

  [[nodiscard]] StormGuard& storms() { return storms_; }
  [[nodiscard]] bool isTicking() const { return isTicking_; }
  /// The time scale as it was when the tick began, so that all its steps agree; 0 while paused.
  [[nodiscard]] double rate() const { return rate_; }
  /// The message or contact of the current batch of `onMessage` or collision hooks.
  [[nodiscard]] const Message& message() const { return message_; }
  [[nodiscard]] const Contact& contact() const { return contact_; }

  // For modules' steps

  /// Counts a round of the current step. Returns false once it has had `maxRounds`.
  bool beginRound() { return ++rounds_ <= maxRounds; }
  /// Queues the hooks of the next waiting message. False if there is none, or the rounds have run out.
  bool deliverMessage();
  /// Whether a round of messages has been begun and not finished.
  [[nodiscard]] bool isInMessageRound() const { return leftInRound_ > 0; }
  /// Queues the collision hooks of one side of a contact.
  void deliverContact(Contact contact);
  /// Asks the host to do something as soon as this step returns.
  void request(uint32_t number) { batch_ = {.kind = Batch::Kind::request, .count = number}; }
  /// Requests an extra commit, for something created, destroyed or activated after the tick's usual commits.
  void noteSwitch() { hasSwitched_ = true; }

 private:
  template <bool (Schedule::*member)()>
  static bool own(Engine& engine);

  bool open();
  bool commit();
  bool settle();
  bool updateScreen();
  bool update();
  template <Phase phase>
  bool updateSystem();
  bool move();
  bool lateUpdate();
  bool shake();
  bool follow();
  bool commitChange();
  bool close();

  bool queueLeaving();
  void runOnce(Stage stage);

  Engine& engine_;
  HookQueue queue_;
  StormGuard storms_;
  /// By stage.
  std::array<std::vector<TickStep>, static_cast<size_t>(Stage::broadcast) + 1> added_;
  std::vector<TickStep> tick_;
  /// The steps of `Stage::opening`, and then `settle`.
  std::vector<TickStep> settling_;
  DragStarts dragStarts_;
  std::span<const TickStep> steps_;
  bool isTicking_ = false;
  bool isInterpolated_ = true;
  double rate_ = 1;
  bool isOpening_ = false;
  /// Whether a module or a system of the last phase has changed things since the last commit began.
  bool hasSwitched_ = false;
  /// Of the current step.
  int rounds_ = 0;
  int leavingRounds_ = 0;
  /// The number of `onDestroy` calls on components that those rounds created.
  size_t chainedLeaving_ = 0;
  /// The stamp of the newest row when those rounds began.
  uint32_t stampBeforeLeaving_ = 0;
  size_t leftInRound_ = 0;
  bool hasStartedForMessage_ = false;
  Batch batch_;
  Message message_;
  Contact contact_;
};

}  // namespace orrery
