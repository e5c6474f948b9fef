#pragma once

#include "core/world/world.h"

namespace orrery {

/// An extension that is told of each message, just before the hooks that hear it are called.
struct MessageListener {
  void (*notify)(World& world, const Message& message);
};

}  // namespace orrery
