#include "engine/storms.h"

#include <algorithm>
#include <map>

#include "flow/timers.h"
#include "scene/transform.h"

namespace orrery {
namespace {

/// A name that so few waiting messages have is taken to be no part of the storm.
constexpr size_t fewMessages = 100;

size_t countTimers(const World& world) {
  size_t count = 0;
  world.pool<Timers>().forEach([&](const Row& row) {
    if (row.owner->alive()) count += row.as<Timers>().running.size();
  });
  return count;
}

void reportStorm(World& world, Status problem) { world.problems.push_back(std::move(problem.error())); }

}  // namespace

void StormGuard::beginTick() {
  traffic_ = {};
  // The count of nodes would include dead ones, which a restored game lacks.
  allowedReplies_ = maxReplies + maxRepliesPerEntity * world_.pool<Transform>().size();
  hasCutMessages_ = false;
  chainedStarts_ = 0;
  timers_ = countTimers(world_);
}

Status StormGuard::send(Message message, size_t bytes) {
  const bool isFull = world_.messages.size() >= maxWaitingMessages;
  if (isFull || traffic_.bytes + bytes > maxMessageBytes) {
    traffic_.wasReplyRefused |= isDelivering_;
    return fail(Code::limitExceeded, "Cannot send ", inQuotes(message.name), ": ",
                isFull ? concat(maxWaitingMessages, " messages are waiting already.")
                       : concat("the messages of a tick may carry ", maxMessageBytes >> 20, " MB of data."));
  }
  traffic_.bytes += bytes;
  if (isDelivering_) {
    ++traffic_.replies;
    traffic_.replyBytes += bytes;
  }
  world_.messages.push_back(std::move(message));
  return {};
}

Result<double> StormGuard::startTimer(Node& owner, double state, const Value& options) {
  if (timers_ >= maxTimers) timers_ = countTimers(world_);
  if (timers_ >= maxTimers) {
    traffic_.wasReplyRefused |= isDelivering_;
    return fail(Code::limitExceeded, "A game holds at most ", maxTimers, " timers and tweens.");
  }
  ORRERY_ASSIGN(const double serial, orrery::startTimer(world_, owner, state, options));
  ++timers_;
  if (isDelivering_) {
    traffic_.replies += repliesPerTimer;
    if (traffic_.firstTimer == 0) traffic_.firstTimer = serial;
  }
  return serial;
}

void StormGuard::checkTimerMessages() {
  if (world_.messages.size() < maxWaitingMessages) return;
  reportStorm(world_, fail(Code::limitExceeded, maxWaitingMessages,
                           " messages are waiting, so timers could send no more in this tick."));
}

void StormGuard::noteDelivery(size_t receivers) {
  isDelivering_ = true;
  traffic_.deliveries += receivers;
}

bool StormGuard::cutMessages() {
  const Traffic traffic = traffic_;
  const bool isStorm = traffic.wasReplyRefused || traffic.replies > allowedReplies_ ||
                       traffic.replyBytes > maxReplyBytes ||
                       traffic.deliveries / deliveriesPerReply > allowedReplies_;
  if (!isStorm) return false;
  traffic_ = {};
  const auto isReply = [&](const Timer& timer) {
    return traffic.firstTimer != 0 && timer.serial >= traffic.firstTimer && !timer.firstMessage().empty();
  };
  std::map<std::string, size_t, std::less<>> counts;
  for (const Message& message : world_.messages) ++counts[message.name];
  const Pool& timers = world_.pool<Timers>();
  timers.forEach([&](const Row& row) {
    for (const Timer& timer : row.as<Timers>().running) {
      if (isReply(timer)) ++counts[timer.firstMessage()];
    }
  });
  if (counts.empty()) return false;
  const auto& [commonest, most] =
      *std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });

  // A storm that survived one cut, or that has a new name for each message, cannot be told from the rest.
  const size_t spared = std::exchange(hasCutMessages_, true) || most <= fewMessages ? 0 : fewMessages;
  std::erase_if(world_.messages, [&](const Message& message) { return counts[message.name] > spared; });
  timers.forEach([&](const Row& row) {
    cancelTimers(world_, *row.owner,
                 [&](const Timer& timer) { return isReply(timer) && counts[timer.firstMessage()] > spared; });
  });
  reportStorm(world_,
              fail(Code::limitExceeded, "A storm of messages was cut off after ", traffic.deliveries,
                   " deliveries in one tick, and ", most, " more of ", inQuotes(commonest),
                   " were dropped. Does an onMessage pass on what it hears, to those who do the same?"));
  return true;
}

void StormGuard::cutStarts(std::span<Row* const> rows, int round) {
  if (round > freeRounds) chainedStarts_ += rows.size();
  if (chainedStarts_ <= maxChainedHooks) return;
  chainedStarts_ = 0;
  std::vector<size_t> counts(world_.pools().size());
  for (const Row* row : rows) ++counts[row->type];
  const auto commonest = std::ranges::max_element(counts);
  // What else happens to be starting is far less common than what multiplies.
  for (Row* row : rows) {
    if (counts[row->type] * 100 >= *commonest) world_.setDisabled(*row, true);
  }
  const ComponentType& type = world_.pool(static_cast<uint16_t>(commonest - counts.begin())).type();
  reportStorm(world_, fail(Code::limitExceeded, "Start hooks went on making things that start, over ",
                           maxChainedHooks, " in one tick. The last ", *commonest, " of ", type.name,
                           " were disabled before they started."));
}

}  // namespace orrery
