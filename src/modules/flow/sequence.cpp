#include "modules/flow/sequence.h"

namespace orrery {
namespace {

void visitWaiting(const SequenceStep& step, StepProgress& progress, const Sequence::Visit& visit) {
  const bool waits = step.kind == SequenceStep::Kind::until || step.kind == SequenceStep::Kind::custom;
  if (waits && !progress.isOver) visit(step, progress);
  for (StepProgress& child : progress.inner) visitWaiting(step.children[child.place], child, visit);
}

double secondsLeft(const SequenceStep& step, const StepProgress& progress, double now, double tickRate) {
  if (step.children.empty())
    return std::max(0.0, step.length() - std::max(0.0, now - progress.since) / tickRate);
  double left = progress.branch ? step.children[*progress.branch].length() : 0;
  for (const StepProgress& child : progress.inner)
    left = std::max(left, secondsLeft(step.children[child.place], child, now, tickRate));
  if (step.kind != SequenceStep::Kind::list || progress.inner.empty()) return left;
  for (size_t i = progress.inner[0].place + 1; i < step.children.size(); ++i)
    left += step.children[i].length();
  return left;
}

}  // namespace

void Sequence::begin(World& world, Node& owner, double serial) {
  progress_ = StepRunner{world, owner, serial, data_, StepRunner::Mode::listen, 0, 0, 0}.open(steps_, 0, 0);
}

void Sequence::advance(World& world, Node& owner, double serial, double ticks, double tickRate) {
  hasRun = true;
  isDue = false;
  StepRunner runner{world, owner, serial, data_, StepRunner::Mode::tick, tickRate, clock_, clock_ + ticks};
  play(runner);
}

void Sequence::listenOn(World& world, Node& owner, double serial) {
  StepRunner runner{world, owner, serial, data_, StepRunner::Mode::listen, 0, clock_, clock_};
  play(runner);
}

void Sequence::skip(World& world, Node& owner, double serial, double tickRate) {
  repeat_ = 0;
  StepRunner runner{world, owner, serial, data_, StepRunner::Mode::skip, tickRate, clock_, clock_};
  play(runner);
}

void Sequence::play(StepRunner& runner) {
  const double ticks = runner.now - runner.before;
  for (bool isFirst = true; !isDone; isFirst = false) {
    const auto end = runner.run(steps_, progress_);
    runner.finishSkipped();
    if (!end || !runner.owner.alive()) break;
    if (repeat_ == 0) {
      if (runner.mode == StepRunner::Mode::listen) break;
      isDone = true;
      sendFromTimer(runner.world, runner.owner, message_, data_ ? &*data_ : nullptr);
      break;
    }
    if (repeat_ > 0) --repeat_;
    // A play takes no time once its targets are gone, and then the next waits for another tick.
    const bool wasInstant = !isFirst && *end <= shortestRepeat / 2 * runner.tickRate;
    // Each play has a clock of its own, so that rounding errors stay small.
    runner.now = wasInstant ? 0 : std::min(runner.now - *end, ticks);
    runner.before = runner.now - ticks;
    progress_ = runner.open(steps_, 0, 0);
    if (wasInstant) break;
  }
  clock_ = runner.now;
}

void Sequence::forEachWaiting(const Visit& visit) { visitWaiting(steps_, progress_, visit); }

void Sequence::finish(StepProgress& progress, std::optional<size_t> branch) const {
  progress.isOver = true;
  progress.since = clock_;
  progress.branch = branch;
}

double Sequence::remaining(double tickRate) const { return secondsLeft(steps_, progress_, clock_, tickRate); }

double Sequence::progress(double tickRate) const {
  if (const double length = steps_.length(); length > 0)
    return std::max(0.0, 1 - remaining(tickRate) / length);
  if (progress_.inner.empty()) return 1;
  return static_cast<double>(progress_.inner[0].place) / static_cast<double>(steps_.children.size());
}

}  // namespace orrery
