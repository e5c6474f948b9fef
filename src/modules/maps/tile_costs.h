#pragma once

#include "core/world/world.h"
#include "modules/maps/tile_map.h"

namespace orrery {

/// The cell of a point in whole numbers. One that is too far comes to lie just outside `allCells`.
Cell wholeCell(Vec2 point);

/// The box that holds the map's size and any tiles outside it.
CellBox cellsOfMap(const TileMap& tileMap, const TileMapView& view);

/// What the cells of some layers cost to walk on. It points into the layers, and holds only while they are
/// unchanged.
class TileCosts {
 public:
  /// `options` are parsed `PathOptions`, and `caller` names the method in errors.
  static Result<TileCosts> of(const World& world, const Node& entity, Value options, std::string_view caller);

  [[nodiscard]] const MapGrid& grid() const { return layers_.front().view.grid(); }
  [[nodiscard]] const Value& options() const { return options_; }
  /// 0 or less if it is blocked.
  [[nodiscard]] double costOf(Cell cell) const;

  CellBox area;
  /// No open cell costs less.
  double lowestCost = 1;

 private:
  struct Layer {
    TileMapView view;
    bool isSolid;
    /// Kept, so that no later map can have its address and be taken for it.
    std::shared_ptr<const MapAsset> map;
  };

  TileCosts() = default;
  Status addLayer(const World& world, const Node* entity, std::string_view caller);
  [[nodiscard]] const Value& statedCost(const Tile* tile) const;

  Value options_;
  std::vector<Layer> layers_;
  std::vector<std::string_view> classes_;
  Cells blocked_;
  double emptyCost_ = 1;
};

}  // namespace orrery
