#pragma once

#include "core/render/brush.h"
#include "core/scene/sprite.h"

namespace orrery {

/// `toScreen` maps the entity's space to the screen.
void drawSprite(const Brush& brush, const Sprite& sprite, const Frame& frame, const Matrix& toScreen);

/// A frame, stretched between its borders to another size. Borders that do not fit shrink together.
struct NinePatch {
  Frame frame;
  Vec2 size;

  static NinePatch of(const Sprite& sprite, const NineSlice& slices, Frame frame);
  /// The transform from the patch's own pixels, counted from its top left corner, to the screen.
  [[nodiscard]] Matrix placement(const Target& target, const Sprite& sprite,
                                 const Matrix& entityToScreen) const;
  void draw(const Brush& brush, const Matrix& toScreen, Color tint) const;
};

}  // namespace orrery
