#pragma once

#include "core/content/sources.h"
#include "core/scene/scene_plan.h"

namespace orrery {

class Engine;

/// One load in progress. The host runs the reader, fetches the files that `sources` lacks, and repeats until
/// none is missing.
struct Read {
  Sources sources;
  std::string path{};
  Value options{};
  /// The result of a reader of scenes. It is built once the assets that it names have loaded.
  ScenePlan plan{};
  /// What JavaScript gets back.
  Value result{};
};

/// While `read.sources.waiting()`, a reader must only ask for files and return success.
using FileReader = Status (*)(Engine& engine, Read& read);

/// The loads in progress, by the handles that the host has for them.
struct Reads {
  std::map<uint32_t, Read> open;
  uint32_t lastHandle = 0;

  Read& operator[](uint32_t handle) { return open.find(handle)->second; }
};

/// Applies `loadScene`'s options to a plan: the scene's settings, and the options that modules have added.
/// The option named `taken` is skipped.
Status applySceneOptions(World& world, ScenePlan& plan, const Value& options, std::string_view taken = {});

}  // namespace orrery
