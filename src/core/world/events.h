#pragma once

#include <string>

#include "core/base/geometry.h"
#include "core/schema/value.h"
#include "core/world/node.h"

namespace orrery {

/// No more can be sent while this many wait.
inline constexpr size_t maxWaitingMessages = 4'000'000;

struct Message {
  /// An entity or a system; a scene for all that is in it; none for everything.
  Id target = Id::none;
  std::string name{};
  Value data{};
  /// Tells a null that was sent from nothing sent.
  bool hasData = false;
};

/// The start or end of a touch, as one of its two sides sees it. On an end, the other side may be dead.
struct Contact {
  bool isStart = true;
  bool isSensor = false;
  /// Whose hooks are called: the entity of the body, or of the collider if it has none.
  Pin self{};
  Pin collider{};
  Pin other{};
  Pin otherCollider{};
  Vec2 point{};
  /// Points from `self` towards `other`.
  Vec2 normal{};
  double impulse = 0;
};

}  // namespace orrery
