#pragma once

#include "core/content/definitions.h"

namespace orrery {

struct SceneDestination {
  /// Paths are written relative to this file.
  std::string file{};
  /// As `relativePath` takes it.
  std::string base{};
  /// Writes null for a reference to something outside the scene, which is otherwise a failure.
  bool dropsOutsideReferences = false;
};

/// The text of a scene file. It fails rather than write what `readScene` would refuse.
Result<std::string> writeScene(Node& scene, const SceneDestination& destination, World& world,
                               Definitions& definitions);

/// What the file would hold for each of these nodes of the scene, but under the ids of this run, and without
/// what is below them.
Result<Value> writeNodes(Node& scene, const Value& ids, const SceneDestination& destination, World& world,
                         Definitions& definitions);

}  // namespace orrery
