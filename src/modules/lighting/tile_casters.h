#pragma once

#include "modules/lighting/light_map.h"
#include "modules/maps/tile_map.h"

namespace orrery::lighting {

/// Collects the edges that stop one light. Points are in the light map's pixels.
struct Shadows {
  Vec2 light;
  /// What lies outside this casts nothing that shows.
  Rect area;
  std::vector<ShadowEdge>& edges;

  void addLine(Vec2 from, Vec2 to) const;
  /// Only the far sides of a closed shape cast, so the shape itself is lit. One around the light casts
  /// nothing.
  void addPath(std::span<const Vec2> points, bool isClosed) const;
};

/// Finds the shadows of tile maps. Light goes one cell into a wall, so that its face is lit.
class TileCasters {
 public:
  void cast(const TileMapView& tiles, const Matrix& toMap, const Shadows& shadows);

 private:
  void read(const TileMapView& tiles, const Matrix& toMap, const Shadows& shadows);
  /// The sides that run along rows, or with `isTransposed` along columns.
  void castSides(bool isTransposed, const Matrix& cellsToMap, const Shadows& shadows) const;

  CellBox box_;
  /// For each cell of the box, whether a tile fills it.
  std::vector<uint8_t> filled_;
  std::vector<TileShape> shapes_;
};

}  // namespace orrery::lighting
