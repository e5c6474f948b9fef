#pragma once

#include <optional>

#include "core/render/brush.h"
#include "core/scene/sprite.h"

namespace orrery {

/// Works out what a `Sprite` shows. Consecutive sprites are often alike, so the last result is cached.
class SpriteShaper {
 public:
  explicit SpriteShaper(const Assets& assets) : assets_(assets) {}

  void beginFrame(double time) {
    time_ = time;
    forget();
  }
  /// Call it before drawing into another buffer, which must declare its own looks.
  void forget() {
    lacksLook_ = false;
    last_ = {};
    frame_.reset();
    upright_.reset();
  }

  /// The results are valid until the next call. None if it is hidden, or has no frame.
  const std::optional<Frame>& frameOf(const Sprite& sprite) {
    look(sprite);
    return frame_;
  }
  /// In the entity's space. Also none if the frame is stored rotated. Only a styled sprite needs the brush.
  const std::optional<UprightSprite>& uprightOf(const Sprite& sprite, const Brush* brush) {
    look(sprite);
    if (lacksLook_) restyle(*brush);
    return upright_;
  }

 private:
  void look(const Sprite& sprite) {
    if (!isLast(sprite)) shape(sprite);
  }
  [[nodiscard]] bool isLast(const Sprite& sprite) const;
  void shape(const Sprite& sprite);
  void restyle(const Brush& brush);
  void place(const Frame& frame, Color tint);

  const Assets& assets_;
  double time_ = 0;
  Sprite last_;
  /// Whether `upright_` waits for `restyle`.
  bool lacksLook_ = false;
  std::optional<Frame> frame_;
  std::optional<UprightSprite> upright_;
};

}  // namespace orrery
