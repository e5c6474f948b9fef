#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace orrery {

/// The terrain at each edge and corner of a tile, clockwise from the top as in Tiled, so edges have even
/// indices. 0 is none, and 1 the first of its set's colours.
using WangId = std::array<uint8_t, 8>;

struct WangTile {
  /// Within its tileset.
  uint32_t id = 0;
  WangId sides{};
  /// Its weight among tiles with the same sides.
  double probability = 1;
};

/// Tiles that are drawn to fit together.
struct WangSet {
  std::string name{};
  /// The names of its terrains.
  std::vector<std::string> colors{};
  /// In rising order of `id`.
  std::vector<WangTile> tiles{};
  bool hasEdges = false;
  bool hasCorners = false;
  /// Some tile shows two terrains.
  bool hasTransitions = false;

  void add(const WangTile& tile) {
    uint8_t seen = 0;
    for (size_t side = 0; side < tile.sides.size(); ++side) {
      const uint8_t color = tile.sides[side];
      if (color == 0) continue;
      (side % 2 == 0 ? hasEdges : hasCorners) = true;
      hasTransitions |= seen != 0 && seen != color;
      seen = color;
    }
    tiles.push_back(tile);
  }
  /// Whether each cell is of one terrain and joins its like, as walls do. Otherwise the terrains lie on the
  /// corners and edges that cells share.
  [[nodiscard]] bool fillsCells() const { return hasEdges && !hasTransitions; }
};

}  // namespace orrery
