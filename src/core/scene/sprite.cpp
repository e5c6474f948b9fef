#include "core/scene/sprite.h"

namespace orrery {

std::optional<Frame> Sprite::currentFrame(const Assets& assets, double time) const {
  const Asset* asset = assets.find(image);
  if (asset == nullptr) return {};
  const auto whole = asset->frame(frame, time);
  if (!whole || (columns == 1 && rows == 1) || !asset->isOnePicture()) return whole;
  const int32_t row = frame / columns;
  if (row >= rows) return {};
  const Vec2 cell{whole->size.x / columns, whole->size.y / rows};
  return whole->part({(frame % columns) * cell.x, row * cell.y, cell.x, cell.y});
}

Rect Sprite::box(const Frame& shown) const {
  const Vec2 drawn{size.x != 0 ? size.x : shown.size.x, size.y != 0 ? size.y : shown.size.y};
  const Vec2 anchor = origin == Vec2{0.5, 0.5} ? shown.pivot.value_or(origin) : origin;
  return {-drawn.x * (flipX ? 1 - anchor.x : anchor.x), -drawn.y * (flipY ? 1 - anchor.y : anchor.y), drawn.x,
          drawn.y};
}

Vec2 Sprite::automaticValue(const World& world, const Node& /*owner*/, std::string_view /*field*/) const {
  const auto shown = currentFrame(world.service<Assets>(), 0);
  return shown ? box(*shown).size() : size;
}

}  // namespace orrery
