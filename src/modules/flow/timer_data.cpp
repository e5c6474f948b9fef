// Reads a timer from an author's options, and saves and loads it.

#include "modules/flow/timer.h"

namespace orrery {
namespace {

constexpr Field seconds{.type = FieldType::duration, .min = 0, .max = 1e9};
constexpr Field flag{.type = FieldType::boolean};
constexpr Field text{.type = FieldType::string};
constexpr double maxTickRate = 1000;

/// An absent option is null, which reads as 0, false or "".
Result<Value> option(const Value& options, std::string_view name, Field rules) {
  rules.name = name;
  return options[name].isNull() ? Value() : parseField(rules, options[name], {});
}

}  // namespace

Status Timer::readTimes(const Value& options, std::span<const Value> steps) {
  if (steps.empty()) return fail(Code::invalidValue, "A tween's steps must be a list of at least one.");
  double end = 0;
  for (const Value& given : steps) {
    Step& step = steps_.emplace_back();
    ORRERY_ASSIGN(const Value duration, option(given, "duration", seconds));
    ORRERY_ASSIGN(step.easing, Easing::read(given.find("ease") != nullptr ? given["ease"] : options["ease"]));
    // In a tween with no `steps`, the delay and the message belong to the whole tween, not to its one step.
    const Value& own = &given == &options ? duration : given;
    ORRERY_ASSIGN(const Value wait, option(own, "delay", seconds));
    ORRERY_ASSIGN(const Value message, option(own, "message", text));
    step.duration = duration.number();
    step.delay = wait.number();
    step.message = message.string();
    step.end = end += step.delay + step.duration;
  }
  ORRERY_ASSIGN(const Value delay, option(options, "delay", seconds));
  ORRERY_ASSIGN(const Value repeat, option(options, "repeat", {.type = FieldType::integer, .min = -1}));
  ORRERY_ASSIGN(const Value yoyo, option(options, "yoyo", flag));
  ORRERY_ASSIGN(const Value isReal, option(options, "realTime", flag));
  ORRERY_ASSIGN(const Value message, option(options, "message", text));
  ORRERY_ASSIGN(const Value given, option(options, "name", text));
  ORRERY_ASSIGN(const Value destroys, option(options, "destroy", flag));
  destroys_ = destroys.boolean();
  delay_ = delay.number();
  repeat_ = repeat.number();
  yoyo_ = yoyo.boolean();
  realTime = isReal.boolean();
  message_ = message.string();
  name = given.string();
  if (const Value* data = options.find("data")) data_.push(*data);
  if (repeat_ == 0 || end >= shortestRepeat) return {};
  return fail(Code::invalidValue, "What repeats must take at least 1ms each time.");
}

const Track::Parts* Timer::usualValueOf(const Track& track) const {
  for (const Step& step : steps_) {
    for (const Track& own : step.tracks) {
      if (own.returns && own.field == track.field && own.axis == track.axis) return &own.to;
    }
  }
  return nullptr;
}

Status Timer::readTracks(const World& world, const Node& owner, const Value& options, const Timer* replaced,
                         Step& step) {
  for (const std::string_view part : {"to", "by", "from"}) {
    const Value& values = options[part];
    if (values.isNull()) continue;
    if (!values.isObject()) {
      return fail(Code::invalidValue, "A tween's ", inQuotes(part),
                  " must be an object, such as { rotation: 1 }, not ", values.describe(), ".");
    }
    if (options["duration"].isNull()) return fail(Code::invalidValue, "A tween needs a duration.");
    for (const auto& [key, value] : values.members()) {
      ORRERY_ASSIGN(Track named, Track::find(world, owner, key));
      ORRERY_ASSIGN(const Track::Parts parts, named.parse(value, part == "by"));
      Track* track = nullptr;
      for (Track& other : step.tracks) {
        if (other.field != named.field || other.axis + named.axis == 1) continue;
        if (part != "from" || other.axis != named.axis)
          return fail(Code::invalidValue, "A tween cannot move ", inQuotes(key), " in two ways at once.");
        track = &other;
      }
      if (!named.hasValue(owner) &&
          (part == "from" ? track == nullptr : options["from"].find(key) == nullptr)) {
        return fail(Code::invalidValue, "A tween of ", inQuotes(key),
                    R"( needs both "from" and "to", since the field does not hold a number now.)");
      }
      if (track == nullptr) {
        // A flash that interrupts another must return to the original value, not to the other flash's.
        const Track::Parts* usual = replaced != nullptr ? replaced->usualValueOf(named) : nullptr;
        named.to = part != "from" ? parts : usual != nullptr ? *usual : named.current(world, owner);
        named.isRelative = part == "by";
        named.returns = part == "from";
        track = &step.tracks.emplace_back(named);
      }
      track->hasFrom = part == "from";
      if (track->hasFrom) track->from = parts;
    }
  }
  return {};
}

Result<Timer> Timer::read(const World& world, const Node& owner, const Value& options,
                          const Timer* replaced) {
  const Value* list = options.find("steps");
  ORRERY_TRY(checkKeys(
      options,
      list != nullptr ? "steps ease delay repeat yoyo message destroy data name realTime"
                      : "to from by duration steps ease delay repeat yoyo message destroy data name realTime",
      list != nullptr ? "A tween with steps" : "A tween"));
  const auto steps = list != nullptr ? list->items() : std::span(&options, 1);
  Timer timer;
  ORRERY_TRY(timer.readTimes(options, steps));
  if (timer.destroys_ && !(owner.is(NodeKind::entity) && timer.message_.empty())) {
    return fail(Code::invalidValue,
                "A tween can destroy only an entity, which then hears no message. Use onDestroy.");
  }
  for (size_t i = 0; i < steps.size(); ++i) {
    const std::string subject = concat("Step ", i, " of a tween");
    if (!steps[i].isObject()) return fail(Code::invalidValue, subject, " must be an object.");
    if (list != nullptr) ORRERY_TRY(checkKeys(steps[i], "to from by duration ease delay message", subject));
    ORRERY_TRY(readTracks(world, owner, steps[i], replaced, timer.steps_[i]));
  }
  if (list != nullptr || !timer.steps_[0].tracks.empty()) return timer;
  return fail(Code::invalidValue, R"(A tween needs fields to move, under "to", "from" or "by".)");
}

Timer Timer::holding(std::shared_ptr<Routine> routine, const Value& values) {
  Timer timer;
  timer.routine = std::move(routine);
  timer.serial = values["serial"].number();
  timer.state = values["state"].number();
  timer.name = values["name"].string();
  timer.paused = values["paused"].boolean();
  timer.realTime = values["realTime"].boolean();
  return timer;
}

Value Timer::save() const {
  Value saved = Value::object(
      {{"serial", serial}, {"state", state}, {"name", name}, {"paused", paused}, {"realTime", realTime}});
  if (routine != nullptr) {
    routine->save(saved);
    return saved;
  }
  Value steps;
  for (const Step& step : steps_) {
    Value& entry = steps.push({});
    entry.append("delay", step.delay);
    entry.append("duration", step.duration);
    entry.append("ease", step.easing.name());
    entry.append("message", step.message);
    Value& tracks = entry.append("tracks", {});
    for (const Track& track : step.tracks) tracks.push(track.save());
  }
  saved.merge(Value::object({{"delay", delay_},
                             {"repeat", repeat_},
                             {"yoyo", yoyo_},
                             {"destroy", destroys_},
                             {"message", message_},
                             {"elapsed", elapsedTicks_},
                             {"done", done_}}));
  saved.append("steps", std::move(steps));
  for (const Value& data : data_.items()) saved.append("data", data);
  return saved;
}

void Timer::hash(Hasher& hasher) const {
  for (const double number : {serial, state, delay_, repeat_, elapsedTicks_, done_}) hasher.addNumber(number);
  hasher.addInteger((paused ? 8 : 0) + (realTime ? 4 : 0) + (yoyo_ ? 2 : 0) + (destroys_ ? 1 : 0));
  hasher.addText(name);
  hasher.addText(message_);
  data_.hash(hasher);
  if (routine != nullptr) routine->hash(hasher);
  for (const Step& step : steps_) {
    hasher.addNumber(step.delay);
    hasher.addNumber(step.duration);
    hasher.addInteger(step.easing.number());
    hasher.addText(step.message);
    for (const Track& track : step.tracks) track.hash(hasher);
  }
}

Result<Timer> Timer::load(const World& world, const Value& saved) {
  Timer timer;
  const auto steps = saved["steps"].items();
  ORRERY_TRY(timer.readTimes(saved, steps));
  for (size_t i = 0; i < steps.size(); ++i) {
    for (const Value& each : steps[i]["tracks"].items()) {
      ORRERY_ASSIGN(const Track track, Track::load(world, each));
      if (track.field != nullptr) timer.steps_[i].tracks.push_back(track);
    }
  }
  ORRERY_ASSIGN(const Value done, option(saved, "done", {.min = 0, .max = 1e15}));
  timer.done_ = std::floor(done.number());
  // At no tick rate can `elapsed` be past the end of the current play. Catching up from there would flood the
  // game with messages.
  const double furthest = (timer.remaining(std::numeric_limits<double>::infinity()) + 1) * maxTickRate;
  ORRERY_ASSIGN(const Value elapsed, option(saved, "elapsed", {.min = 0, .max = furthest}));
  timer.elapsedTicks_ = elapsed.number();
  timer.serial = saved["serial"].number();
  timer.state = saved["state"].number();
  timer.paused = saved["paused"].boolean();
  return timer;
}

}  // namespace orrery
