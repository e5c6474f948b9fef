#pragma once

#include <optional>

#include "core/render/upright_sprite.h"
#include "core/scene/sprite.h"

namespace orrery {

/// Works out what a `Sprite` shows. Consecutive sprites are often alike, so the last result is cached.
class SpriteShaper {
 public:
  explicit SpriteShaper(const Assets& assets) : assets_(assets) {}

  void beginFrame(double time) {
    time_ = time;
    last_ = {};
    frame_.reset();
    upright_.reset();
  }

  /// The results are valid until the next call. None if it is hidden, or has no frame.
  const std::optional<Frame>& frameOf(const Sprite& sprite) {
    look(sprite);
    return frame_;
  }
  /// In the entity's space. Also none if the frame is stored rotated.
  const std::optional<UprightSprite>& uprightOf(const Sprite& sprite) {
    look(sprite);
    return upright_;
  }

 private:
  void look(const Sprite& sprite) {
    if (!isLast(sprite)) shape(sprite);
  }
  [[nodiscard]] bool isLast(const Sprite& sprite) const;
  void shape(const Sprite& sprite);

  const Assets& assets_;
  double time_ = 0;
  Sprite last_;
  std::optional<Frame> frame_;
  std::optional<UprightSprite> upright_;
};

}  // namespace orrery
