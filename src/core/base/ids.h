#pragma once

#include <cstdint>

namespace orrery {

/// Names an entity, scene, layer, camera, system, screen or section. Ids count up and a run never
/// reuses one, so an id is its own generation: one that outlives its node finds nothing.
enum class Id : uint32_t { none = 0 };

/// Names an asset's path. The number depends on the order of loading, so only the path is hashed or saved.
enum class AssetId : uint32_t { none = 0 };

}  // namespace orrery
