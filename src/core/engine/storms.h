#pragma once

#include <functional>

#include "core/world/world.h"

namespace orrery {

/// An extension for what sends messages later, such as timers, and so can keep a storm going.
struct DelayedSenders {
  /// Asks about the message of each sender whose serial is at least `first`, and cancels it on a yes.
  void (*cancel)(World& world, double first,
                 const std::function<bool(const std::string& message)>& shouldCancel);
};

/// Ends hooks that cause ever more hooks, before they take all the time or memory there is. What it counts
/// starts again with each tick, so none of it is saved. docs/components.md states these limits.
class StormGuard {
 public:
  /// Replies are messages that are sent, and delayed senders that are started, while messages are being
  /// delivered. A tick may have this many, and more for each entity.
  static constexpr size_t maxReplies = 500'000;
  static constexpr size_t maxRepliesPerEntity = 16;
  static constexpr size_t repliesPerDelayed = 4;
  static constexpr size_t maxReplyBytes = size_t{64} << 20;
  /// Calls of `onMessage` in a tick, for each reply that it may have.
  static constexpr size_t deliveriesPerReply = 40;
  /// Of the data of all that is sent in a tick, as JSON.
  static constexpr size_t maxMessageBytes = size_t{128} << 20;
  /// Calls of `start` or `onDestroy` that come of a chain of more than `freeRounds` such calls.
  static constexpr size_t maxChainedHooks = 500'000;
  static constexpr int freeRounds = 3;

  explicit StormGuard(World& world) : world_(world) {}

  void beginTick();
  /// Queues an author's message, whose data is `bytes` long as JSON.
  Status send(Message message, size_t bytes);
  /// One of the `DelayedSenders` has been started, or has been refused for a limit of its own.
  void noteDelayed(double serial);
  void noteRefused() { traffic_.wasReplyRefused |= isDelivering_; }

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
    /// The serial of the first delayed sender among the replies.
    double firstDelayed = 0;
    bool wasReplyRefused = false;
  };

  World& world_;
  Traffic traffic_;
  size_t allowedReplies_ = maxReplies;
  bool isDelivering_ = false;
  bool hasCutMessages_ = false;
  size_t chainedStarts_ = 0;
};

}  // namespace orrery
