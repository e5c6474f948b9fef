#pragma once

#include <cstdint>

namespace orrery {

/// Names an entity, scene, layer, camera, system, screen or section. Ids count up and are never reused in a
/// run, so looking up the id of a freed node finds nothing.
enum class Id : uint32_t { none = 0 };

/// Names an asset's path. The number depends on the order of loading, so only the path is hashed or saved.
enum class AssetId : uint32_t { none = 0 };

}  // namespace orrery
