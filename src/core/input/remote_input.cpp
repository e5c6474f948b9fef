#include "core/input/remote_input.h"

#include <algorithm>
#include <utility>

namespace orrery {

void RemoteInput::release() {
  std::vector<Held> all = held_;
  for (const Held& each : std::exchange(waiting_, {})) all.push_back(each);
  for (const Held& each : all) set(each.number, {0, each.signal.isDown() ? Signal::released : uint8_t{0}});
  next_.isPresent = false;
  isCancelled_ = true;
}

bool RemoteInput::beginTick(uint32_t pointer, std::vector<PointerEvent>& events) {
  for (Held& each : held_) each.signal.forgetEdges();
  for (const Held& given : waiting_) {
    const auto known = std::ranges::find(held_, given.number, &Held::number);
    (known != held_.end() ? *known : held_.emplace_back()) = given;
  }
  waiting_.clear();
  std::erase_if(held_, [](const Held& each) { return each.signal.state == 0 && each.signal.value == 0; });

  const bool hasMoved = next_.position != pointer_.position || next_.scrolled != Vec2{};
  pointer_ = next_;
  next_.scrolled = {};
  const size_t before = events.size();
  for (uint32_t button = codes::firstMouseButton; codes::isMouseButton(button); ++button) {
    const Signal now = signal(button);
    // With both edges in one tick, the last is the one that leads to how it is now.
    for (const bool isDown : {!now.isDown(), now.isDown()}) {
      if ((now.state & (isDown ? Signal::pressed : Signal::released)) != 0)
        events.push_back({pointer, button, pointer_.position, isDown, isCancelled_ && !isDown});
    }
  }
  isCancelled_ = false;
  return hasMoved || events.size() > before;
}

Signal RemoteInput::signal(uint32_t number) const {
  const auto found = std::ranges::find(held_, number, &Held::number);
  return found != held_.end() ? found->signal : Signal();
}

}  // namespace orrery
