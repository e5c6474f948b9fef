#pragma once

#include "core/render/brush.h"
#include "core/render/drawing_order.h"
#include "core/render/view.h"

namespace orrery {

/// A part of an entity's picture that takes its own place in a layer that sorts.
struct SortedTile {
  double z = 0;
  /// As `sortingDepth` gives for an entity.
  double depth = 0;
  AssetId image = AssetId::none;
  Rect source{};
  /// From the unit square.
  Matrix toScreen{};
  Color tint = white;
  double opacity = 1;
};

/// A layer that sorts, as one section shows it.
struct SortedLayer {
  Sorting sorting;
  /// Those that may be in view, in order of z.
  std::span<const Ranked> entities;
  const Matrix& toScreen;
  const Target& target;
  const View& view;
  const Placements& placements;
  double time;
};

/// An extension that appends the tiles in view. Their component must not draw them as well.
struct SortedTileSource {
  void (*collect)(const World& world, const SortedLayer& layer, std::vector<SortedTile>& out);
};

}  // namespace orrery
