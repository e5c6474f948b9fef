#pragma once

#include "world/world.h"

namespace orrery {

/// Ends hooks that cause ever more hooks, before they take all the time or memory there is. What it counts
/// starts again with each tick, so none of it is saved. docs/components.md states these limits.
class StormGuard {
 public:
  /// Replies are messages that are sent, and timers that are started, while messages are being delivered. A
  /// tick may have this many, and more for each entity.
  static constexpr size_t maxReplies = 500'000;
  static constexpr size_t maxRepliesPerEntity = 16;
  static constexpr size_t repliesPerTimer = 4;
  static constexpr size_t maxReplyBytes = size_t{64} << 20;
  /// Calls of `onMessage` in a tick, for each reply that it may have.
  static constexpr size_t deliveriesPerReply = 40;
  /// Of the data of all that is sent in a tick, as JSON.
  static constexpr size_t maxMessageBytes = size_t{128} << 20;
  static constexpr size_t maxTimers = 1'000'000;
  /// Calls of `start` or `onDestroy` that come of a chain of more than `freeRounds` such calls.
  static constexpr size_t maxChainedHooks = 500'000;
  static constexpr int freeRounds = 3;

  explicit StormGuard(World& world) : world_(world) {}

  void beginTick();
  /// Queues an author's message, whose data is `bytes` long as JSON.
  Status send(Message message, size_t bytes);
  /// As `startTimer` in flow/timers.h.
  Result<double> startTimer(Node& owner, double state, const Value& options);
  /// Once timers have run: reports it if they filled the queue.
  void checkTimerMessages();

  /// What is sent from now until `endDelivery` is a reply.
  void noteDelivery(size_t receivers);
  void endDelivery() { isDelivering_ = false; }
  /// Past a limit, drops the messages of the storm and reports it. True if it did.
  bool cutMessages();
  /// Takes the rows of one round of `start`. Past the limit, disables those of the storm and reports it.
  void cutStarts(std::span<Row* const> rows, int round);

 private:
  /// Since the tick began, or a storm was last cut.
  struct Traffic {
    size_t bytes = 0;
    size_t replies = 0;
    size_t replyBytes = 0;
    size_t deliveries = 0;
    /// The serial of the first timer among the replies.
    double firstTimer = 0;
    bool wasReplyRefused = false;
  };

  World& world_;
  Traffic traffic_;
  size_t allowedReplies_ = maxReplies;
  bool isDelivering_ = false;
  bool hasCutMessages_ = false;
  size_t chainedStarts_ = 0;
  /// Some of these may have ended.
  size_t timers_ = 0;
};

}  // namespace orrery
