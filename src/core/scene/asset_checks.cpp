#include "core/scene/asset_checks.h"

#include <tuple>

#include "core/scene/sprite.h"
#include "core/scene/warnings.h"

namespace orrery {
namespace {

/// None for an uncut picture, which shows at any frame number, and for an asset whose frame numbers may have
/// gaps.
std::optional<int64_t> frameCountOf(const Sprite& sprite, const Asset& asset) {
  const int64_t cells = int64_t{sprite.columns} * sprite.rows;
  return cells > 1 && asset.isOnePicture() ? cells : asset.frameCount();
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
  /// Many sprites share a sheet, so the last sheet's frame count is cached.
  std::tuple<AssetId, int32_t, int32_t> lastSheet{};
  int64_t lastCount = 0;
};

}  // namespace

void SpriteChecks::update(World& world) {
  const Assets& assets = world.service<Assets>();
  check_.visit(world.pool<Sprite>(), assets, FrameCheck{world, assets});
}

}  // namespace orrery
