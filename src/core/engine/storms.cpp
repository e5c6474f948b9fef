#include "core/engine/storms.h"

#include <algorithm>
#include <map>

#include "core/scene/transform.h"

namespace orrery {
namespace {

/// A message name with no more than this many waiting is assumed not to be part of the storm.
constexpr size_t fewMessages = 100;

void reportStorm(World& world, Status problem) { world.problems.push_back(std::move(problem.error())); }

}  // namespace

void StormGuard::beginTick() {
  traffic_ = {};
  // Count Transforms, since the count of nodes includes dead ones, which a restored game lacks.
  allowedReplies_ = maxReplies + maxRepliesPerEntity * world_.pool<Transform>().size();
  hasCutMessages_ = false;
  chainedStarts_ = 0;
}

Status StormGuard::send(Message message, size_t bytes) {
  const bool isFull = world_.messages.size() >= maxWaitingMessages;
  if (isFull || traffic_.bytes + bytes > maxMessageBytes) {
    noteRefused();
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

void StormGuard::noteDelayed(double serial) {
  if (!isDelivering_) return;
  traffic_.replies += repliesPerDelayed;
  if (traffic_.firstDelayed == 0) traffic_.firstDelayed = serial;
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
  const auto cancelDelayed = [&](const std::function<bool(const std::string&)>& shouldCancel) {
    if (traffic.firstDelayed == 0) return;
    for (const DelayedSenders& senders : world_.extensions<const DelayedSenders>())
      senders.cancel(world_, traffic.firstDelayed, shouldCancel);
  };
  std::map<std::string, size_t, std::less<>> counts;
  for (const Message& message : world_.messages) ++counts[message.name];
  cancelDelayed([&](const std::string& message) {
    ++counts[message];
    return false;
  });
  if (counts.empty()) return false;
  const auto& [commonest, most] =
      *std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });

  // Drop everything if the storm survived one cut or uses a new name for each message: it cannot be told from
  // the rest.
  const size_t spared = std::exchange(hasCutMessages_, true) || most <= fewMessages ? 0 : fewMessages;
  std::erase_if(world_.messages, [&](const Message& message) { return counts[message.name] > spared; });
  cancelDelayed([&](const std::string& message) { return counts[message] > spared; });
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
  // The components that are multiplying far outnumber any others that happen to be starting.
  for (Row* row : rows) {
    if (counts[row->type] * 100 >= *commonest) world_.setDisabled(*row, true);
  }
  const ComponentType& type = world_.pool(static_cast<uint16_t>(commonest - counts.begin())).type();
  reportStorm(world_, fail(Code::limitExceeded, "Start hooks went on making things that start, over ",
                           maxChainedHooks, " in one tick. The last ", *commonest, " of ", type.name,
                           " were disabled before they started."));
}

}  // namespace orrery
