#include "modules/flow/timer.h"

#include "core/scene/pace.h"

namespace orrery {
namespace {

/// Only a damaged save comes near this limit.
constexpr int maxStepsPerTick = 1 << 20;

}  // namespace

double Timer::stepCount() const {
  if (repeat_ < 0) return std::numeric_limits<double>::infinity();
  return (repeat_ + 1) * static_cast<double>(steps_.size()) * (yoyo_ ? 2 : 1);
}

void Timer::begin(World& world, const Node& owner) {
  for (Track& track : steps_.front().tracks) {
    if (track.hasFrom) track.apply(world, owner, 0);
  }
}

void Timer::rewindLaterSteps(World& world, const Node& owner) {
  for (size_t i = steps_.size(); i-- > 1;) {
    for (Track& track : steps_[i].tracks) track.apply(world, owner, 0);
  }
}

void Timer::advance(World& world, Node& owner, double ticks, double tickRate) {
  elapsedTicks_ += ticks;
  const double now = elapsedTicks_ / tickRate - delay_;
  const double tolerance = tickTolerance / tickRate;
  const auto count = static_cast<double>(steps_.size());
  const double length = steps_.back().end;
  for (int budget = maxStepsPerTick; budget > 0 && !isDone(); --budget) {
    const double pass = std::floor(done_ / count);
    const bool isBack = yoyo_ && std::floor(pass / 2) * 2 != pass;
    const auto place = static_cast<size_t>(done_ - pass * count);
    Step& step = steps_[isBack ? steps_.size() - 1 - place : place];
    // On the way back the same steps are played in reverse, waits and all.
    const double at = isBack ? (pass + 1) * length - now : now - pass * length;
    const double moved = at - (step.end - step.duration);
    const bool isOver = isBack ? moved + step.delay <= tolerance : at >= step.end - tolerance;
    if (isBack || isOver || moved > 0) {
      const double movedEarlier = moved + (isBack ? ticks : -ticks) / tickRate;
      // On a yoyo's later passes, a step only goes on from where the last one left off.
      const bool startsAnew = (pass == 0 || !yoyo_) && movedEarlier <= tolerance;
      if (startsAnew && pass > 0 && place == 0) rewindLaterSteps(world, owner);
      const double linear = isOver || step.duration == 0 ? (isBack ? 0 : 1) : moved / step.duration;
      const double share = step.easing.at(linear);
      for (Track& track : step.tracks) {
        if (!track.mayGlide(world, owner)) {
          track.write(world, owner, share);
        } else if (step.duration == 0) {
          track.apply(world, owner, share);
        } else {
          if (startsAnew) track.apply(world, owner, 0);
          track.glide(world, owner, step.easing.at(movedEarlier / step.duration), share);
        }
      }
    }
    if (!isOver) return;
    ++done_;
    send(world, owner, step.message);
    if (!isDone()) continue;
    send(world, owner, message_);
    if (destroys_ && owner.is(NodeKind::entity)) world.destroy(owner);
  }
}

void Timer::send(World& world, const Node& owner, const std::string& message) const {
  if (message.empty() || world.messages.size() >= maxWaitingMessages) return;
  const bool listens = owner.is(NodeKind::entity) || owner.is(NodeKind::system) || owner.is(NodeKind::scene);
  const bool hasData = !data_.items().empty();
  world.messages.push_back(
      {listens ? owner.id : Id::none, message, hasData ? data_.items()[0] : Value(), hasData});
}

bool Timer::answersTo(std::string_view text) const {
  return text == name || text == message_ ||
         std::ranges::any_of(steps_, [&](const Step& step) { return step.message == text; });
}

const std::string& Timer::firstMessage() const {
  for (const Step& step : steps_) {
    if (!step.message.empty()) return step.message;
  }
  return message_;
}

double Timer::remaining(double tickRate) const {
  const double plays = std::floor(done_ / static_cast<double>(steps_.size() * (yoyo_ ? 2 : 1))) + 1;
  return std::max(0.0, delay_ + plays * period() - elapsedTicks_ / tickRate);
}

}  // namespace orrery
