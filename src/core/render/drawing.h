#pragma once

#include <optional>

#include "core/render/brush.h"
#include "core/world/world.h"

namespace orrery {

class Chunks;

/// What a component is drawn with.
struct DrawContext {
  const World& world;
  const Assets& assets;
  Chunks& chunks;
  /// Seconds of simulation.
  double time = 0;
  /// How far the frame is from the tick before the last (0) to the last (1).
  double alpha = 1;
  /// For what does not follow its entity.
  Matrix layerToScreen{};
};

/// The trait of a component that draws. Neither function may change the game.
struct Drawing {
  /// Around all that it draws, in its entity's space: none if that is nothing, and `endless` if it culls
  /// itself. It is asked again only when a component of the entity has changed, or an asset has.
  std::optional<Rect> (*bounds)(const World& world, const Row& row);
  /// `toScreen` starts from the entity's space.
  void (*draw)(const DrawContext& context, const Brush& brush, const Row& row, const Matrix& toScreen);
  /// It adds mosaics to `chunks`, and flushes them itself before it draws anything else.
  bool usesChunks = false;
};

/// Whether any of a box in an entity's space would show.
inline bool isInView(const Brush& brush, const Rect& bounds, const Matrix& toScreen) {
  return toScreen.determinant() != 0 && toScreen.bounds(bounds).overlaps(brush.target.view());
}

}  // namespace orrery
