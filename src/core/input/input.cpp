#include "core/input/input.h"

#include <algorithm>

#include "core/world/saved.h"

namespace orrery {
namespace {

// The two thresholds differ, so that a stick that rests near one is not pressed again and again.
constexpr double pressAt = 0.5;
constexpr double releaseBelow = 0.4;

}  // namespace

Status Input::receive(uint32_t channel, Vec2 value) {
  if (channel >= channels::count || !std::isfinite(value.x) || !std::isfinite(value.y))
    return fail(Code::invalidValue, "There is no such input as ", value.x, ", ", value.y, " on channel ",
                channel, ".");
  if (channel != channels::wheel) latest_[channel] = value;
  waiting_.push_back({channel, value});
  return {};
}

Status Input::hold(World& world, uint32_t channel, Vec2 value) {
  ORRERY_TRY(receive(channel, value));
  waiting_.pop_back();
  applied_[channel] = value;
  devices_.apply(channel, value);
  // Held input must not answer a pending `rebind`.
  Value request = std::exchange(request_, {});
  refresh(world);
  request_ = std::move(request);
  return {};
}

void Input::beginTick(World& world) {
  if (std::exchange(hasEdges_, !waiting_.empty())) {
    devices_.beginTick();
    for (Signal& signal : codes_) signal.forgetEdges();
    for (Action& action : actions_.list) {
      for (Signal& signal : action.signals) signal.forgetEdges();
    }
  }
  // A binding may have changed under a key that is held.
  if (std::exchange(hasNewSettings_, false)) refresh(world);
  for (const auto& [channel, value] : waiting_) {
    const size_t pointerEvents = devices_.pointerEvents.size();
    if (!devices_.apply(channel, value)) continue;
    if (!request_.isNull() && value.x != 0) devices_.pointerEvents.resize(pointerEvents);
    refresh(world);
    if (channel != channels::wheel) continue;
    devices_.restWheel();
    refresh(world);
  }
  if (!waiting_.empty()) applied_ = latest_;
  waiting_.clear();
}

void Input::refresh(World& world) {
  hasEdges_ = true;
  const bool isListening = !request_.isNull();
  for (uint32_t code = 0; code < codes::count; ++code) {
    const double value = devices_.valueOf(code, deadZone_);
    const bool isDown = value >= (held_[code] ? releaseBelow : pressAt);
    if (isDown != held_[code]) {
      held_[code] = isDown;
      if (code >= codes::firstConnection) {
        world.messages.push_back({Id::none, isDown ? "padConnected" : "padDisconnected",
                                  Value::object({{"pad", code - codes::firstConnection + 1}})});
      } else if (code < codes::firstTouch) {
        const bool wasSwallowed = swallowed_[code];
        swallowed_[code] = isDown && isListening;
        if (!request_.isNull() && (isDown || wasSwallowed)) capture(world, code, isDown);
      }
    }
    codes_[code].set(isDown && !swallowed_[code], swallowed_[code] ? 0 : value);
  }
  actions_.update(codes_);
}

Result<uint32_t> Input::signalNamed(std::string_view name, uint32_t pad) const {
  if (const size_t index = actions_.indexOf(name); index < actions_.list.size())
    return signalOfAction(index, pad);
  if (auto code = codes::named(name)) return codes::onPad(*code, pad);
  return unknownAction(name, true);
}

Status Input::unknownAction(std::string_view name, bool orCode) const {
  std::vector<std::string_view> names;
  names.reserve(actions_.list.size() + codes::count);
  for (const Action& action : actions_.list) names.emplace_back(action.name);
  for (const std::string& code : codes::names()) {
    if (orCode && !code.empty()) names.emplace_back(code);
  }
  return fail(Code::unknownName, inQuotes(name), orCode ? " is neither" : " is not",
              " an action given to input.bind", orCode ? " nor the code of a key." : ".",
              suggestion(name, names));
}

const Signal& Input::signal(uint32_t number) const {
  if (number < codes::count) return codes_[number];
  number -= codes::count;
  return actions_.list[number / signalsPerAction].signals[number % signalsPerAction];
}

Status Input::bind(const Value& actions) {
  hasNewSettings_ = true;
  ++bindingRevision_;
  return actions_.bind(actions);
}

bool Input::claims(uint32_t code, bool isShortcut) const {
  if (!request_.isNull()) return true;
  const auto isHeld = [&](uint32_t part) {
    if (!codes::isModifier(part)) return part == code || (part < channels::keyCount && latest_[part].x != 0);
    const uint32_t left = codes::firstModifierKey + 2 * (part - codes::firstModifier);
    return latest_[left].x + latest_[left + 1].x != 0;
  };
  for (const Action& action : actions_.list) {
    for (const Binding& binding : action.bindings) {
      if (!binding.has(code) || !std::ranges::all_of(binding.codes, isHeld)) continue;
      if (!isShortcut || binding.codes.size() > 1) return true;
    }
  }
  return false;
}

Status Input::setDeadZone(const Value& share) {
  if (!share.isNumber() || share.number() < 0 || share.number() >= 1) {
    return fail(Code::invalidValue, "input.deadZone must be a number from 0 to less than 1, not ",
                share.describe(), ".");
  }
  deadZone_ = share.number();
  hasNewSettings_ = true;
  return {};
}

void Input::carry(Archive& archive) {
  if (!archive.has(Archive::Part::choices)) return;
  archive(waiting_, latest_, applied_, codes_, held_, swallowed_, request_, deadZone_, bindingRevision_,
          hasEdges_, hasNewSettings_);
  devices_.carry(archive);
  actions_.carry(archive);
}

Value Input::save() const { return Value::object({{"actions", bindings()}, {"rebinding", request_}}); }

Status Input::load(const Value& saved) {
  const auto loaded = std::make_unique<Input>();
  Value actions = bindings();
  for (const auto& [name, codes] : saved["actions"].members()) {
    if (actions_.indexOf(name) == actions_.list.size()) actions.append(name, codes);
  }
  ORRERY_TRY(loaded->bind(actions));
  loaded->deadZone_ = deadZone_;
  loaded->bindingRevision_ = bindingRevision_ + 1;
  ORRERY_TRY(loaded->rebind(saved["rebinding"]));
  *this = std::move(*loaded);
  return {};
}

Value Input::saveHeld() const {
  Value saved = Value::array();
  for (uint32_t channel = 0; channel < channels::count; ++channel) {
    if (applied_[channel] != Vec2{}) saved.push(Value::array({channel, applied_[channel]}));
  }
  for (const auto& [channel, value] : waiting_) saved.push(Value::array({channel, value, true}));
  return saved;
}

Status Input::loadHeld(World& world, const Value& saved) {
  const auto take = [&](const Value& entry, bool isWaiting) {
    const auto parts = entry.items();
    if (parts.size() < 2) return damaged(entry, "What is held");
    if (isWaiting != (parts.size() > 2)) return Status();
    return receive(static_cast<uint32_t>(savedId(parts[0])), parts[1].vector());
  };
  // In reverse order, so that positions come before their buttons.
  for (size_t i = saved.items().size(); i-- > 0;) ORRERY_TRY(take(saved.items()[i], false));
  // Restoring must not announce a connected gamepad, nor let a held key answer a pending `rebind`.
  const size_t messageCount = world.messages.size();
  Value request = std::exchange(request_, {});
  beginTick(world);
  beginTick(world);
  request_ = std::move(request);
  world.messages.resize(messageCount);
  for (const Value& entry : saved.items()) ORRERY_TRY(take(entry, true));
  return {};
}

}  // namespace orrery
