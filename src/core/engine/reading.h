#pragma once

#include "core/content/sources.h"
#include "core/scene/scene_plan.h"

namespace orrery {

class Engine;

/// One load in progress. The host runs its reader again and again, fetching what `sources` lacks in between,
/// until it lacks nothing.
struct Read {
  Sources sources;
  std::string path{};
  Value options{};
  /// What a reader of scenes leaves, to be built once the assets that it names are there.
  ScenePlan plan{};
  /// What JavaScript gets back.
  Value result{};
};

/// Does nothing but ask, and succeed, for as long as `read.sources.waiting()`.
using FileReader = Status (*)(Engine& engine, Read& read);

/// The loads in progress, by the handles that the host has for them.
struct Reads {
  std::map<uint32_t, Read> open;
  uint32_t lastHandle = 0;

  Read& operator[](uint32_t handle) { return open.find(handle)->second; }
};

/// Gives a plan's scene the settings among `loadScene`'s options, and applies those that modules have added.
/// The option named `taken` is left out.
Status applySceneOptions(World& world, ScenePlan& plan, const Value& options, std::string_view taken = {});

}  // namespace orrery
