#pragma once

#include "core/render/brush.h"
#include "core/scene/sprite.h"

namespace orrery {

/// The trait of a component that swaps colours of its entity's Sprite.
struct Recoloring {
  /// Appends pairs of colours, as an `ImageLook` has them.
  void (*listSwaps)(const Row& row, std::vector<uint32_t>& swaps);
};

/// The frame, in a copy that has the swaps and the sprite's tint, fill and outline. Its size is unchanged, so
/// an outline may lie outside that.
Frame restyled(const Brush& brush, const Sprite& sprite, const Frame& frame, std::span<const uint32_t> swaps);
/// The tint to draw such a copy with.
inline Color restyledTint(const Sprite& sprite) { return {255, 255, 255, sprite.tint.a}; }

/// `toScreen` maps the entity's space to the screen.
void drawSprite(const Brush& brush, const Sprite& sprite, const Frame& frame, const Matrix& toScreen,
                std::span<const uint32_t> swaps = {});

/// A frame, stretched between its borders to another size. Borders that do not fit shrink together.
struct NinePatch {
  Frame frame;
  Vec2 size;

  static NinePatch of(const Sprite& sprite, const NineSlice& slices, Frame frame);
  /// The transform from the patch's own pixels, counted from its top left corner, to the screen.
  [[nodiscard]] Matrix placement(const Target& target, const Sprite& sprite,
                                 const Matrix& entityToScreen) const;
  void draw(const Brush& brush, const Matrix& toScreen, Color tint) const;
  /// Takes a restyled copy of its frame, and grows by the outline. Returns the transform from its new pixels
  /// to its old.
  Matrix restyle(const Frame& copy);
};

}  // namespace orrery
