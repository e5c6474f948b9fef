#pragma once

#include <optional>

#include "core/schema/schema.h"
#include "modules/maps/generated_map.h"
#include "modules/maps/terrain_sheets.h"
#include "modules/maps/tile_collision.h"

namespace orrery {

class World;

/// The cells in which one entity differs from its map. The map itself is shared by all entities and never
/// changed.
class TileEdits {
 public:
  [[nodiscard]] std::optional<Gid> at(Cell cell) const;
  /// Nothing is checked, so that a saved edit can be put back before its map has loaded. A gid with no tile
  /// shows nothing. The cell must be within `allCells`.
  void set(Cell cell, std::optional<Gid> gid);
  /// The edits within `box`, in an order that depends only on which cells they are.
  [[nodiscard]] std::vector<CellValue> list(const CellBox& box = allCells) const;

  /// The gids in use, or null if there are no edits: see tile_packing.cpp.
  [[nodiscard]] Value palette() const;
  /// Adds the blocks of a save's {palette, blocks}, which may be damaged.
  Status unpack(const Value& packed);

  [[nodiscard]] size_t count() const { return inverted_.count(); }
  /// A hash of the current edits, which does not depend on the order in which they were made.
  [[nodiscard]] uint64_t digest() const { return digest_; }
  /// 0 until the first edit, and rises with each.
  [[nodiscard]] uint32_t revision() const { return inverted_.revision(); }
  /// Appends the aligned squares of `Cells::blockSide` cells that were edited after that revision.
  void blocksChangedSince(uint32_t revision, std::vector<CellBox>& out) const {
    inverted_.blocksChangedSince(revision, out);
  }
  [[nodiscard]] const CellBox& extent() const { return inverted_.extent(); }

 private:
  friend class TilePacker;

  static uint64_t digestOf(Cell cell, Gid inverted);

  /// Each gid with its bits inverted, so that 0 means no edit rather than an emptied cell.
  Cells inverted_;
  uint64_t digest_ = 0;
};

/// One tile layer of a map, or tiles that the game has made. Read it through a TileMapView.
struct TileMap {
  AssetId map = AssetId::none;
  std::string layer{};
  double opacity = 1;
  Color tint = white;
  bool solid = false;
  bool visible = true;
  bool sorted = false;
  AssetId image = AssetId::none;
  AssetId tileset = AssetId::none;
  Vec2 tileSize{};
  int32_t margin = 0;
  int32_t spacing = 0;
  int32_t width = 0;
  int32_t height = 0;
  Value terrains{};
  Value collision{};
  TileEdits edits{};
  mutable GeneratedMap generated{};

  /// The file that its tiles come from.
  [[nodiscard]] AssetId source() const {
    return map != AssetId::none ? map : tileset != AssetId::none ? tileset : image;
  }
  /// Its map file, or what stands in for one; null while a map or a tileset is loading.
  [[nodiscard]] std::shared_ptr<const MapAsset> shareMap(const Assets& assets) const;
  /// Ends a sentence about a gid that has no tile: `"a.png" has only 4 tiles`.
  [[nodiscard]] std::string whyNoTile(const Assets& assets, Gid gid) const;
  /// Fails unless the gid is 0 or has a tile.
  Status checkTile(const Assets& assets, const MapAsset& loaded, Gid gid) const;
  /// Fails if the map is not loaded or has no such tile. Call it on `world.touch<TileMap>(entity)`.
  Status setTile(const Assets& assets, Cell cell, Gid gid);
  void hashState(Hasher& hasher) const { hasher.addInteger(edits.digest()); }
  /// As {palette, blocks}, with the blocks left for a TilePacker to fill in.
  [[nodiscard]] Value saveState(const World& world) const;
  Status loadState(World& world, const Value& state);
};

template <>
inline constexpr auto describe<TileMap> = Description{
    "TileMap", "Draws one tile layer of a map, or tiles made by code, with the map's origin at the entity.",
    fields(
        field<&TileMap::map>("map", "A Tiled map.").loadedAs("map"),
        field<&TileMap::layer>("layer", "The name of one of its tile layers; by default the first."),
        field<&TileMap::solid>("solid", "Whether its tiles collide: by their own shapes, or as whole cells."),
        field<&TileMap::opacity>("opacity", "Of each tile; 0 is invisible.").range(0, 1),
        field<&TileMap::tint>("tint", "Multiplies its colours."),
        field<&TileMap::visible>("visible", "Whether it is drawn. A hidden one still collides."),
        field<&TileMap::sorted>("sorted",
                                "Whether each tile sorts among the entities of a layer that sorts."),
        field<&TileMap::image>("image", "In place of a map: a sheet of tiles, numbered from 1.").picture(),
        field<&TileMap::tileset>("tileset", "In place of a map: a Tiled tileset.").loadedAs("tileset"),
        field<&TileMap::tileSize>("tileSize", "Without a map: of a cell. 0 is the tileset's, or else 16.")
            .range(0, 32768),
        field<&TileMap::margin>("margin", "Pixels around the tiles of the image.").range(0, 32768),
        field<&TileMap::spacing>("spacing", "Pixels between the tiles of the image.").range(0, 32768),
        field<&TileMap::width>("width", "Without a map: its columns.").range(0, maxCellDistance / 4.0),
        field<&TileMap::height>("height", "Without a map: its rows.").range(0, maxCellDistance / 4.0),
        field<&TileMap::terrains>("terrains",
                                  "By name, the sheets of edge and corner tiles that `paint` uses.")
            .follows(terrainSheet)
            .byName(),
        field<&TileMap::collision>("collision",
                                   "Without a map: named groups of tiles that do not collide as whole cells.")
            .follows(tileCollision)
            .byName())};

struct TileQuad {
  AssetId image = AssetId::none;
  Rect source{};
  /// Maps the unit square, which stands for `source`, to the entity's space.
  Matrix placement{};
  Cell cell{};
};

/// A TileMap together with its map, in pixels of the entity's space. Do not keep one: it points into both.
class TileMapView {
 public:
  /// None while the map is not loaded, or if it has no such layer.
  static std::optional<TileMapView> of(const TileMap& tileMap, const Assets& assets);
  /// As `of`, but fails with a message that says which is missing.
  static Result<TileMapView> require(const TileMap& tileMap, const Assets& assets);

  [[nodiscard]] const MapAsset& map() const { return *map_; }
  /// Converts between cells and pixels.
  [[nodiscard]] const MapGrid& grid() const { return map_->grid; }
  /// The gid in the map itself, without the edits.
  [[nodiscard]] Gid original(Cell cell) const { return cells_->at(cell); }
  [[nodiscard]] Gid at(Cell cell) const { return edits_->at(cell).value_or(original(cell)); }
  /// The edit that makes a cell hold `gid`.
  [[nodiscard]] std::optional<Gid> editFor(Cell cell, Gid gid) const {
    if (withoutFlags(gid) == 0) gid = 0;
    return gid == original(cell) ? std::nullopt : std::optional(gid);
  }
  /// The cells of `box` that hold a tile, in drawing order. The time taken does not grow with empty space.
  [[nodiscard]] std::vector<CellValue> tilesIn(const CellBox& box) const;
  /// The aligned squares of `Cells::blockSide` cells that may hold tiles, each once.
  [[nodiscard]] std::vector<CellBox> blocks() const;
  /// Holds every tile's cell.
  [[nodiscard]] CellBox extent() const;
  /// A box that holds every tile's picture. It may be larger than needed.
  [[nodiscard]] Rect bounds() const;

  /// Appends the tiles that overlap `region`, in drawing order. Returns the time at which one of them next
  /// changes, or `never` if none is animated.
  double quadsIn(const Rect& region, double time, std::vector<TileQuad>& out) const;
  /// Appends a cell's collision shapes: its tile's shapes, or else its whole outline; nothing if it is empty
  /// or its tile is not solid.
  void shapesAt(Cell cell, std::vector<TileShape>& out) const;

 private:
  TileMapView(const MapAsset& map, const Cells& cells, const TileEdits& edits)
      : map_(&map), cells_(&cells), edits_(&edits) {}

  const MapAsset* map_;
  const Cells* cells_;
  const TileEdits* edits_;
};

}  // namespace orrery
