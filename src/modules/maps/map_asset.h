#pragma once

#include <limits>
#include <map>
#include <string>
#include <vector>

#include "core/scene/assets.h"
#include "core/schema/value.h"
#include "modules/maps/map_cells.h"
#include "modules/maps/wang_set.h"

namespace orrery {

/// Something to collide with. Ellipses and capsules come as polygons.
struct TileShape {
  /// If it is closed: at least three, clockwise on the screen, perhaps concave. Otherwise at least two.
  std::vector<Vec2> points{};
  bool closed = true;
  /// It only stops what comes from above.
  bool oneWay = false;
  /// The points lie evenly on a circle.
  bool isRound = false;
};

/// What a tileset says about one of its tiles, beyond its place in the sheet.
struct Tile {
  struct Step {
    /// Within the same tileset.
    uint32_t id = 0;
    /// Milliseconds from the start of the animation.
    double end = 0;
  };

  /// Set in a collection of images.
  AssetId image = AssetId::none;
  Rect source{};
  std::string className{};
  Value properties{};
  std::vector<Step> animation{};
  /// In pixels from the top left of its picture.
  std::vector<TileShape> shapes{};
  /// Applies to the cell's outline, which collides if the tile has no shapes.
  bool oneWay = false;
  /// False lets everything through, even in a solid layer.
  bool isSolid = true;
};

struct Tileset {
  Gid firstGid = 1;
  std::string name{};
  /// The sheet, cut into `count` tiles; none for a collection of images.
  AssetId image = AssetId::none;
  Vec2 tileSize{16, 16};
  uint32_t columns = 0;
  uint32_t count = 0;
  /// Where the sheet starts in its image, which may be an atlas.
  Vec2 corner{};
  double margin = 0;
  double spacing = 0;
  Vec2 offset{};
  /// Its tiles are scaled to the map's cells.
  bool fitsGrid = false;
  /// A scaled tile keeps its proportions.
  bool keepsAspect = false;
  /// By their ids within the tileset.
  std::map<uint32_t, Tile> tiles{};
  std::vector<WangSet> wangSets{};

  [[nodiscard]] const Tile* tile(uint32_t id) const;
  /// A tile's own picture, whatever its animation shows; none if there is no such tile.
  [[nodiscard]] std::optional<Frame> picture(uint32_t id) const;
  /// How much a picture is scaled to be drawn in a box.
  [[nodiscard]] Vec2 scaleToFit(Vec2 picture, Vec2 box) const;
};

struct TileLayer {
  /// Unique among the map's layers.
  std::string name{};
  Cells cells{};
};

/// A map's grid, tilesets and tile layers. To make one without a file:
///
///     auto map = std::make_shared<MapAsset>();   // orthogonal, with cells of 16×16
///     map->tilesets.push_back({.image = sheet, .columns = 4, .count = 16});
///     map->tileLayers.push_back({.name = "Ground"});
///     map->tileLayers[0].cells.set({0, 2}, 1);
///     map->finish();
///     assets.set(id, map);
class MapAsset : public Asset {
 public:
  /// Call once the grid and the tilesets are filled in.
  void finish();

  [[nodiscard]] size_t kind() const override { return typeKey<MapAsset>; }
  [[nodiscard]] bool isAnimated(int32_t index, double time) const override {
    return nextChange(static_cast<Gid>(index), time) != never;
  }
  /// The picture that a gid shows at that time. Its flags, and the tileset's offset, are left to the caller.
  [[nodiscard]] std::optional<Frame> frame(int32_t index, double time) const override;

  /// The tileset in whose range a gid lies, or none.
  [[nodiscard]] const Tileset* tilesetOf(Gid gid) const;
  [[nodiscard]] bool hasTile(Gid gid) const;
  /// None if its tileset says nothing special about it.
  [[nodiscard]] const Tile* tile(Gid gid) const;
  /// False for 0, and for a tile that is set to stop nothing.
  [[nodiscard]] bool obstructs(Gid gid) const {
    const Tile* known = gid != 0 ? tile(gid) : nullptr;
    return known != nullptr ? known->isSolid : gid != 0;
  }
  /// The empty name means the first.
  [[nodiscard]] const TileLayer* findTileLayer(std::string_view name) const;
  /// Non-empty cells, over all layers.
  [[nodiscard]] size_t tileCount() const;

  /// The transform from the unit square to where a cell shows a picture of that size as `gid`. The gid must
  /// have a tile.
  [[nodiscard]] Matrix place(Cell cell, Gid gid, Vec2 pictureSize) const;
  /// A box that holds any tile, however it is flipped, relative to its cell's anchor.
  [[nodiscard]] const Rect& reach() const { return reach_; }
  /// The highest number of tile pixels per map pixel; above 1 if tiles are scaled down to the grid.
  [[nodiscard]] double density() const { return density_; }
  /// The time in seconds at which a gid's picture next changes, or `never`. The result stays the same until
  /// then.
  [[nodiscard]] double nextChange(Gid gid, double time) const;
  /// The same, for any tile of the map.
  [[nodiscard]] double nextChange(double time) const;

  MapGrid grid;
  /// In rising order of `firstGid`.
  std::vector<Tileset> tilesets;
  std::vector<TileLayer> tileLayers;
  /// The bounds of the map's cells, in pixels.
  Rect bounds;
  Value properties;
  /// Over all object layers.
  size_t objectCount = 0;

 private:
  Rect reach_;
  double density_ = 1;
  std::vector<Gid> animated_;
};

}  // namespace orrery
