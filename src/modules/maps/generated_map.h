#pragma once

#include <memory>

#include "modules/maps/map_asset.h"

namespace orrery {

/// What a TileMap that has no map file is made from.
struct MapSettings {
  /// A loaded tileset. If there is none, `sheet` is cut up.
  std::shared_ptr<const MapAsset> tileset{};
  /// None while the image is loading. Every tile is then taken to exist.
  AssetId image = AssetId::none;
  Rect sheet{};
  Vec2 tileSize{};
  int32_t margin = 0;
  int32_t spacing = 0;
  int32_t width = 0;
  int32_t height = 0;

  friend bool operator==(const MapSettings&, const MapSettings&) = default;
};

/// Stands in for the map file: a grid, a tileset and one empty layer. It is only a cache, since the tiles are
/// all edits and the rest follows from the TileMap's fields.
class GeneratedMap {
 public:
  /// The same object for as long as the settings and the collision stay the same.
  const std::shared_ptr<const MapAsset>& madeFrom(const MapSettings& settings, const Value& collision);

  /// Whether the tiles have been compared with the present tileset.
  bool isChecked = false;

 private:
  MapSettings settings_;
  Value collision_;
  std::shared_ptr<const MapAsset> map_;
};

}  // namespace orrery
