#include "scene/asset_checks.h"

#include <tuple>

#include "scene/atlas.h"
#include "scene/sprite.h"
#include "scene/tile_map.h"
#include "scene/warnings.h"

namespace orrery {
namespace {

/// None for a single picture, which shows whatever the frame, and for a map, whose gids may have gaps.
std::optional<int64_t> frameCountOf(const Sprite& sprite, const Asset& asset) {
  if (const Atlas* atlas = atlasOf(asset)) return std::ssize(atlas->frames);
  const int64_t cells = int64_t{sprite.columns} * sprite.rows;
  return cells > 1 && asset.kind() != AssetKind::map ? std::optional(cells) : std::nullopt;
}

struct FrameCheck {
  void operator()(const Row& row) {
    const auto& sprite = row.as<Sprite>();
    if (sprite.frame == 0 || !sprite.visible) return;
    const std::tuple sheet{sprite.image, sprite.columns, sprite.rows};
    if (sheet == lastSheet && sprite.frame < lastCount) return;
    const Asset* asset = assets.find(sprite.image);
    if (asset == nullptr) return;
    const auto count = frameCountOf(sprite, *asset);
    lastSheet = sheet;
    lastCount = count.value_or(0);
    if (count ? sprite.frame < *count : asset->frame(sprite.frame, 0).has_value()) return;
    const std::string path = inQuotes(assets.paths.path(sprite.image));
    auto& warnings = world.service<Warnings>();
    if (!warnings.isNew(concat("frame of ", path))) return;
    warnings.add(world, *row.owner,
                 fail(Code::invalidValue, "Sprite.frame is ", sprite.frame, ", but ", path,
                      count ? concat(" has only the frames 0 to ", *count - 1) : " has no such frame",
                      ", so nothing is drawn."));
  }

  const World& world;
  const Assets& assets;
  /// A crowd shares its sheet, whose frames are then counted once.
  std::tuple<AssetId, int32_t, int32_t> lastSheet{};
  int64_t lastCount = 0;
};

void checkLayer(const World& world, const Assets& assets, const Row& row) {
  const auto& tileMap = row.as<TileMap>();
  if (assets.find(tileMap.map) == nullptr || TileMapView::of(tileMap, assets)) return;
  auto& warnings = world.service<Warnings>();
  if (warnings.isNew(concat("layer ", inQuotes(tileMap.layer), " of ", assets.paths.path(tileMap.map))))
    warnings.add(world, *row.owner, TileMapView::require(tileMap, assets).takeStatus());
}

}  // namespace

void AssetChecks::update(World& world) {
  const Assets& assets = world.service<Assets>();
  const bool isEverythingDue = std::exchange(assetRevision_, assets.revision()) != assets.revision();
  const auto checkPool = [&](Pool& pool, auto check) {
    const auto visit = [&](const Row& row) {
      if (row.is(Row::running)) check(row);
    };
    // No Animation is in these pools, so its bit is free here.
    pool.forEachChanged(Watcher::animation, visit);
    if (isEverythingDue) pool.forEach(visit);
  };
  checkPool(world.pool<Sprite>(), FrameCheck{world, assets});
  checkPool(world.pool<TileMap>(), [&](const Row& row) { checkLayer(world, assets, row); });
}

}  // namespace orrery
