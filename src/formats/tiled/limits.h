#pragma once

#include <cstddef>

namespace orrery::tiled {

// docs/maps.md states these.

inline constexpr size_t maxFileSize = size_t{64} << 20;
/// Over all tile layers, in whole blocks. At four bytes a cell, it also bounds what is decompressed.
inline constexpr size_t maxCells = size_t{1} << 26;
inline constexpr size_t maxObjects = 100'000;
inline constexpr size_t maxLayers = 4096;
inline constexpr size_t maxTilesets = 4096;
/// Roughly in bytes: tilesets, templates and tiles' data, counted each time that they are used.
inline constexpr size_t maxReused = size_t{64} << 20;
/// How deep a project's classes may hold one another.
inline constexpr size_t maxClassDepth = 32;
/// Roughly in bytes: the defaults of all the classes that are members of others.
inline constexpr size_t maxNestedDefaults = size_t{8} << 20;
/// For any position or size, in pixels.
inline constexpr double maxPixels = 1e9;
inline constexpr double maxTileSide = 32768;

}  // namespace orrery::tiled
