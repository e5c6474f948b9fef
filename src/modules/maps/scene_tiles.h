#pragma once

#include "core/scene/extension_points.h"

namespace orrery {

/// A TileMap's "edits" in a scene file: [column, row, gid] for each cell that differs from the map, or
/// {palette, blocks} if it has no map or they are many.
extern const SceneFileData tileEditsInFiles;

/// `loadScene`'s option "solid", which makes the tiles of the named layers collide.
extern const SceneOption solidOption;

}  // namespace orrery
