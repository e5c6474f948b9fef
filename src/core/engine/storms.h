#pragma once

#include <functional>

#include "core/world/world.h"

namespace orrery {

/// An extension for things that send messages later, such as timers, and so can keep a storm going.
struct DelayedSenders {
  /// Calls `shouldCancel` with the message of each sender whose serial is at least `first`, and cancels the
  /// sender if it returns true.
  void (*cancel)(World& world, double first,
                 const std::function<bool(const std::string& message)>& shouldCancel);
};

/// Stops storms: hooks or messages that cause ever more of themselves, and would use all time or memory. The
/// counts restart with each tick, so they are not saved. docs/components.md states these limits.
class StormGuard {
 public:
  /// The most replies in a tick, plus an allowance for each entity. A reply is a message that is sent, or a
  /// delayed sender that is started, while messages are being delivered.
  static constexpr size_t maxReplies = 500'000;
  static constexpr size_t maxRepliesPerEntity = 16;
  static constexpr size_t repliesPerDelayed = 4;
  static constexpr size_t maxReplyBytes = size_t{64} << 20;
  /// The calls of `onMessage` that a tick may have for each allowed reply.
  static constexpr size_t deliveriesPerReply = 40;
  /// The most data, as JSON, that the messages of one tick may carry.
  static constexpr size_t maxMessageBytes = size_t{128} << 20;
  /// The most calls of `start` or `onDestroy` after the first `freeRounds` rounds of a chain of such calls.
  static constexpr size_t maxChainedHooks = 500'000;
  static constexpr int freeRounds = 3;

  explicit StormGuard(World& world) : world_(world) {}

  void beginTick();
  /// Queues an author's message, whose data is `bytes` long as JSON.
  Status send(Message message, size_t bytes);
  /// Call when one of the `DelayedSenders` has been started, or has been refused for a limit of its own.
  void noteDelayed(double serial);
  void noteRefused() { traffic_.wasReplyRefused |= isDelivering_; }

  /// What is sent from now until `endDelivery` is a reply.
  void noteDelivery(size_t receivers);
  void endDelivery() { isDelivering_ = false; }
  /// If a limit has been passed, drops the storm's messages, reports it and returns true.
  bool cutMessages();
  /// Checks the rows of one round of `start`. If the limit has been passed, disables the storm's rows and
  /// reports it.
  void cutStarts(std::span<Row* const> rows, int round);

 private:
  /// Counts since the tick began, or since a storm was last cut off.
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
