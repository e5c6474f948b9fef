#include "core/render/sprite_shaper.h"

#include <bit>

#include "core/base/simd.h"
#include "core/render/sprites.h"

namespace orrery {

bool SpriteShaper::isLast(const Sprite& sprite) const {
  using namespace simd;
  static_assert(sizeof(Sprite) % sizeof(U32) == 0);
  const auto* given = reinterpret_cast<const uint32_t*>(&sprite);
  const auto* last = reinterpret_cast<const uint32_t*>(&last_);
  U32 differing{};
  for (size_t at = 0; at < sizeof sprite / 4; at += lanes) differing |= load(given + at) ^ load(last + at);
  return !any(differing);
}

void SpriteShaper::shape(const Sprite& sprite) {
  if (sprite.image != last_.image || sprite.frame != last_.frame || sprite.columns != last_.columns ||
      sprite.rows != last_.rows || sprite.visible != last_.visible) {
    frame_ = sprite.visible ? sprite.currentFrame(assets_, time_) : std::nullopt;
  }
  last_ = sprite;
  upright_.reset();
  const bool isUpright = frame_ && !frame_->rotated;
  lacksLook_ = isUpright && sprite.isStyled();
  if (isUpright && !lacksLook_) place(*frame_, sprite.tint);
}

void SpriteShaper::restyle(const Brush& brush) {
  lacksLook_ = false;
  if (frame_) place(restyled(brush, last_, *frame_, {}), restyledTint(last_));
}

void SpriteShaper::place(const Frame& frame, Color tint) {
  const Sprite& sprite = last_;
  const Rect box = sprite.box(frame);
  const Rect& trim = frame.trim;
  const Vec2 corner{sprite.flipX ? box.right() : box.x, sprite.flipY ? box.bottom() : box.y};
  const Vec2 extent{sprite.flipX ? -box.width : box.width, sprite.flipY ? -box.height : box.height};
  const Vec2 size = frame.size;
  // Dividing last keeps whole pixels whole.
  const auto part = [&](double x, double y) { return Vec2{extent.x * x / size.x, extent.y * y / size.y}; };
  upright_ = {corner + part(trim.x, trim.y), part(trim.width, trim.height),
              Swatch::of(static_cast<uint32_t>(frame.image), frame.source, std::bit_cast<uint32_t>(tint),
                         sprite.opacity),
              sprite.blend};
}

}  // namespace orrery
