#include "core/input/devices.h"

namespace orrery {
namespace {

constexpr uint32_t contactOf(uint32_t touch) { return channels::firstTouch + 2 * touch; }
constexpr uint32_t runOf(uint32_t pad) { return channels::firstPad + (pad - 1) * channels::perPad; }

/// How far a vector goes left, right, up or down.
double towards(Vec2 vector, uint32_t direction) {
  const double along = direction < 2 ? vector.x : vector.y;
  return std::max(0.0, direction % 2 == 0 ? -along : along);
}

/// The dead zone is round, so that no direction is favoured. Values outside it are rescaled to start from 0.
Vec2 beyondDeadZone(Vec2 stick, double deadZone) {
  const double tilt = length(stick);
  return tilt > deadZone ? stick / tilt * ((std::min(tilt, 1.0) - deadZone) / (1 - deadZone)) : Vec2{};
}

}  // namespace

void Devices::beginTick() {
  scrolled_ = {};
  pointerEvents.clear();
}

bool Devices::apply(uint32_t channel, Vec2 value) {
  const bool isEdge = (now_[channel].x != 0) != (value.x != 0);
  now_[channel] = value;
  const uint32_t touch = (channel - channels::firstTouch) / 2;
  const bool isTouch = touch < channels::touchCount;
  if (channel == channels::mouse || (isTouch && channel != contactOf(touch))) {
    if (!isTouch || touch == firstFinger_) pointer_ = value;
    return false;
  }
  if (channel == channels::wheel) scrolled_ += value;
  if (isTouch && isEdge) applyContact(touch, value);
  if (codes::isMouseButton(channel) && isEdge) {
    pointer_ = positionOf(mousePointer);
    pointerEvents.push_back({mousePointer, channel, pointer_, value.x != 0, value.y != 0});
  }
  return true;
}

void Devices::applyContact(uint32_t touch, Vec2 value) {
  const bool begins = value.x != 0;
  pointerEvents.push_back({touch, codes::firstMouseButton, positionOf(touch), begins, value.y != 0});
  if (!begins) {
    --fingerCount_;
    if (touch == firstFinger_) firstFinger_ = noFinger;
  } else if (fingerCount_++ == 0) {
    firstFinger_ = touch;
    pointer_ = positionOf(touch);
  }
}

double Devices::valueOf(uint32_t code, double deadZone) const {
  if (code == codes::firstMouseButton && firstFinger_ != noFinger) return 1;
  if (code < channels::keyCount) return now_[code].x;
  if (codes::isModifier(code)) {
    const uint32_t left = codes::firstModifierKey + 2 * (code - codes::firstModifier);
    return std::max(now_[left].x, now_[left + 1].x);
  }
  if (code < codes::firstPad) return towards(now_[channels::wheel], code - codes::firstWheel) > 0 ? 1 : 0;
  if (code >= codes::firstConnection)
    return now_[runOf(code - codes::firstConnection + 1) + channels::connection].x;
  if (code >= codes::firstTouch) return now_[contactOf(code - codes::firstTouch)].x;

  double most = 0;
  for (uint32_t pad = 1; pad <= channels::padCount; ++pad) {
    if (codes::onPad(code, pad) != codes::none)
      most = std::max(most, padValue(pad, (code - codes::firstPad) % codes::perPad, deadZone));
  }
  return most;
}

double Devices::padValue(uint32_t pad, uint32_t control, double deadZone) const {
  if (control < channels::padButtonCount) return now_[runOf(pad) + control].x;
  const uint32_t direction = control - channels::padButtonCount;
  return towards(beyondDeadZone(now_[runOf(pad) + channels::stick + direction / 4], deadZone), direction % 4);
}

Vec2 Devices::positionOf(uint32_t pointer) const {
  return now_[pointer == mousePointer ? channels::mouse : contactOf(pointer) + 1];
}

bool Devices::isDown(uint32_t pointer) const {
  return now_[pointer == mousePointer ? codes::firstMouseButton : contactOf(pointer)].x != 0;
}

bool Devices::isPresent(uint32_t pointer) const {
  return pointer == mousePointer ? now_[channels::hover].x != 0 : isDown(pointer);
}

}  // namespace orrery
