#pragma once

#include <map>
#include <vector>

#include "core/world/pool.h"
#include "modules/maps/tile_map.h"
#include "modules/physics/shapes/outline.h"

class b2Fixture;

namespace orrery {

struct TilePiece {
  Convex shape{};
  bool oneWay = false;
};

/// The collision shapes of a solid TileMap, in its body's space. Nothing is computed ahead: pieces are read
/// from the cells, and outlines are built only for the chunks that dynamic bodies come near.
class Tiles {
 public:
  static constexpr int32_t chunkSide = 16;

  struct Chunk {
    bool isStale = true;
    std::vector<Edge> edges{};
    /// One for each edge.
    std::vector<b2Fixture*> fixtures{};
  };
  /// By row and column.
  using ChunkKey = std::pair<int32_t, int32_t>;
  /// Another map whose outline goes on from this one's, and where it is from here.
  struct Neighbour {
    const Tiles* tiles;
    Vec2 offset;
  };

  /// `row` is a TileMap whose map is loaded. Use this object only while `isFor` is true for that row.
  Tiles(const Row& row, const Assets& assets, Vec2 scale);

  [[nodiscard]] bool isFor(const Row& row, Vec2 scale) const;
  [[nodiscard]] Rect bounds() const;
  /// Appends where cells were edited since the last call, and makes the chunks there stale.
  void takeEdits(std::vector<Rect>& out);
  /// Appends the pieces that may touch an area.
  void piecesIn(const Rect& area, std::vector<TilePiece>& out) const;

  /// Adds stale chunks where an area has none yet.
  void cover(const Rect& area);
  /// Has the chunks near an area built again.
  void makeStale(const Rect& area);
  [[nodiscard]] std::vector<Edge> edgesOf(ChunkKey key, std::span<const Neighbour> neighbours) const;

  std::map<ChunkKey, Chunk> chunks;
  bool hasStaleChunks = false;

 private:
  [[nodiscard]] TileMapView view() const { return *TileMapView::of(row_.as<TileMap>(), assets_); }
  [[nodiscard]] Rect scaled(const Rect& area) const;
  [[nodiscard]] CellBox cellsNear(const Rect& area) const;

  const Row& row_;
  const Assets& assets_;
  uint32_t stamp_;
  std::shared_ptr<const MapAsset> map_;
  std::string layer_;
  Pose place_;
  /// A box that holds any tile's shapes, relative to its cell's anchor.
  Rect reach_;
  uint32_t revision_;
  CellBox extent_;
};

}  // namespace orrery
