#pragma once

#include <optional>

#include "core/render/brush.h"
#include "core/world/world.h"

namespace orrery {

class Chunks;

/// What a component's `draw` function gets to draw with.
struct DrawContext {
  const World& world;
  const Assets& assets;
  Chunks& chunks;
  /// Seconds of simulation.
  double time = 0;
  /// The frame's position between the previous tick (0) and the latest (1).
  double alpha = 1;
  /// For things that are drawn in the layer's space and do not follow their entity.
  Matrix layerToScreen{};
};

/// The trait of a component that draws. Neither function may change the game.
struct Drawing {
  /// The bounds of what it draws, in its entity's space: none if it draws nothing, and `endless` if it does
  /// its own culling. It is called again only when a component of the entity, or an asset, has changed.
  std::optional<Rect> (*bounds)(const World& world, const Row& row);
  /// `toScreen` maps the entity's space to the screen.
  void (*draw)(const DrawContext& context, const Brush& brush, const Row& row, const Matrix& toScreen);
  /// Set if `draw` adds mosaics to `chunks`. It must then flush them itself before it draws anything else.
  bool usesChunks = false;
  /// Set if it goes behind the entity's other components, whenever it was added.
  bool isBehind = false;
};

/// Whether any of a box in an entity's space would show.
inline bool isInView(const Brush& brush, const Rect& bounds, const Matrix& toScreen) {
  return toScreen.determinant() != 0 && toScreen.bounds(bounds).overlaps(brush.target.view());
}

}  // namespace orrery
