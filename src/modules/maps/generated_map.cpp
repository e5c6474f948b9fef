#include "modules/maps/generated_map.h"

#include "modules/maps/tile_collision.h"

namespace orrery {
namespace {

Tileset cutUp(const MapSettings& settings, Vec2 tileSize) {
  constexpr double mostTiles = turned120 - 2;
  if (settings.image == AssetId::none)
    return {.tileSize = tileSize, .columns = 1, .count = static_cast<uint32_t>(mostTiles)};
  const auto fitting = [&](double room, double side) {
    return std::max(0.0, std::floor((room - settings.margin + settings.spacing) / (side + settings.spacing)));
  };
  const double columns = fitting(settings.sheet.width, tileSize.x);
  const double count = std::min(columns * fitting(settings.sheet.height, tileSize.y), mostTiles);
  return {.image = settings.image,
          .tileSize = tileSize,
          .columns = static_cast<uint32_t>(columns),
          .count = static_cast<uint32_t>(count),
          .corner = {settings.sheet.x, settings.sheet.y},
          .margin = static_cast<double>(settings.margin),
          .spacing = static_cast<double>(settings.spacing)};
}

}  // namespace

const std::shared_ptr<const MapAsset>& GeneratedMap::madeFrom(const MapSettings& settings,
                                                              const Value& collision) {
  if (map_ != nullptr && settings == settings_ && collision == collision_) return map_;
  const Vec2 usual = settings.tileset != nullptr ? settings.tileset->grid.tileSize : Vec2{16, 16};
  const Vec2 tileSize{settings.tileSize.x >= 1 ? settings.tileSize.x : usual.x,
                      settings.tileSize.y >= 1 ? settings.tileSize.y : usual.y};
  auto map = std::make_shared<MapAsset>();
  map->grid = {.tileSize = tileSize, .width = settings.width, .height = settings.height};
  if (settings.tileset != nullptr)
    map->tilesets = settings.tileset->tilesets;
  else
    map->tilesets.push_back(cutUp(settings, tileSize));
  applyCollision(collision, map->tilesets.front());
  map->tileLayers.emplace_back();
  map->bounds = map->grid.bounds({0, 0, settings.width, settings.height});
  map->finish();
  settings_ = settings;
  collision_ = collision;
  isChecked = false;
  return map_ = std::move(map);
}

}  // namespace orrery
