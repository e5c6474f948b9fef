// Reads a sequence from an author's steps and options, and saves and loads it.

#include "core/world/saved.h"
#include "modules/flow/sequence.h"

namespace orrery {
namespace {

void listMessages(const SequenceStep& step, std::vector<std::string>& messages) {
  if (step.kind == SequenceStep::Kind::send) messages.push_back(step.text);
  for (const SequenceStep& child : step.children) listMessages(child, messages);
}

Value saveProgress(const StepProgress& progress) {
  Value saved = Value::object({{"place", progress.place}, {"since", progress.since}});
  if (progress.isOver) saved.append("over", true);
  if (progress.order != 0) saved.append("order", progress.order);
  if (progress.branch) saved.append("branch", *progress.branch);
  for (const Timer& tween : progress.tween) saved.append("tween", tween.save());
  if (progress.inner.empty()) return saved;
  Value& inner = saved.append("inner", Value::array());
  for (const StepProgress& child : progress.inner) inner.push(saveProgress(child));
  return saved;
}

void hashProgress(const StepProgress& progress, Hasher& hasher) {
  hasher.addInteger(progress.place * 2 + (progress.isOver ? 1 : 0));
  hasher.addNumber(progress.since);
  hasher.addNumber(progress.order);
  hasher.addInteger(progress.branch ? *progress.branch + 1 : 0);
  hasher.addInteger(progress.inner.size());
  for (const Timer& tween : progress.tween) tween.hash(hasher);
  for (const StepProgress& child : progress.inner) hashProgress(child, hasher);
}

Result<size_t> loadPlace(const SequenceStep& parent, const Value& saved) {
  const double place = saved.number();
  if (place >= 0 && place < static_cast<double>(parent.children.size())) return static_cast<size_t>(place);
  return damaged(saved, "A sequence's place");
}

Result<StepProgress> loadProgress(const World& world, const SequenceStep& step, const Value& saved) {
  StepProgress progress{
      .since = saved["since"].number(), .isOver = saved["over"].boolean(), .order = saved["order"].number()};
  if (const Value* branch = saved.find("branch")) {
    ORRERY_ASSIGN(progress.branch, loadPlace(step, *branch));
  }
  if (const Value* tween = saved.find("tween")) {
    ORRERY_ASSIGN(Timer timer, Timer::load(world, *tween));
    progress.tween.push_back(std::move(timer));
  }
  for (const Value& each : saved["inner"].items()) {
    ORRERY_ASSIGN(const size_t place, loadPlace(step, each["place"]));
    ORRERY_ASSIGN(StepProgress child, loadProgress(world, step.children[place], each));
    child.place = place;
    progress.inner.push_back(std::move(child));
  }
  return progress;
}

}  // namespace

Status Sequence::readOptions(const Value& options) {
  const Value& repeat = options["repeat"];
  ORRERY_ASSIGN(const Value count, parseField({.name = "repeat", .type = FieldType::integer, .min = -1},
                                              repeat.isNull() ? Value(0) : repeat, {}));
  repeat_ = count.number();
  message_ = options["message"].string();
  if (const Value* data = options.find("data")) data_ = *data;
  listMessages(steps_, messages);
  if (!message_.empty()) messages.push_back(message_);
  Value steps;
  steps_.save(steps);
  Hasher hasher;
  steps.hash(hasher);
  digest_ = hasher.digest();
  if (repeat_ == 0 || steps_.mayBlock() || steps_.length() >= shortestRepeat) return {};
  return fail(Code::invalidValue, "A sequence that repeats must take at least 1ms each time. Add a wait.");
}

Result<Timer> Sequence::read(World& world, Node& owner, const Value& steps, const Value& options) {
  const auto sequence = std::make_shared<Sequence>();
  ORRERY_ASSIGN(sequence->steps_, SequenceStep::read(world, owner, steps));
  ORRERY_TRY(sequence->readOptions(options));
  return Timer::holding(sequence, options);
}

Result<Timer> Sequence::load(const World& world, const Value& saved) {
  const auto sequence = std::make_shared<Sequence>();
  auto steps = saved["steps"].items();
  ORRERY_ASSIGN(sequence->steps_, SequenceStep::load(world, steps));
  ORRERY_TRY(sequence->readOptions(saved));
  ORRERY_ASSIGN(sequence->progress_, loadProgress(world, sequence->steps_, saved["progress"]));
  sequence->clock_ = saved["elapsed"].number();
  sequence->hasRun = saved["hasRun"].boolean();
  sequence->isDue = saved["isDue"].boolean();
  return Timer::holding(sequence, saved);
}

void Sequence::save(Value& saved) const {
  saved.append("message", message_);
  saved.append("repeat", repeat_);
  saved.append("elapsed", clock_);
  saved.append("hasRun", hasRun);
  saved.append("isDue", isDue);
  if (data_) saved.append("data", *data_);
  saved.append("progress", saveProgress(progress_));
  steps_.save(saved.append("steps", Value::array()));
}

void Sequence::hash(Hasher& hasher) const {
  hasher.addInteger(digest_);
  hasher.addText(message_);
  hasher.addNumber(repeat_);
  hasher.addNumber(clock_);
  hasher.addInteger((hasRun ? 2 : 0) + (isDue ? 1 : 0));
  if (data_) data_->hash(hasher);
  hashProgress(progress_, hasher);
}

}  // namespace orrery
