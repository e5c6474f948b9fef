#pragma once

#include <span>
#include <vector>

#include "core/scene/assets.h"
#include "core/scene/layer.h"
#include "core/world/world.h"

namespace orrery {

struct UprightSprite;

/// An entity, with its place in a layer's drawing order: by z, then parents before children, then sibling
/// order.
struct Ranked {
  /// The sum of the entity's z and its ancestors'.
  double z = 0;
  /// The order of its topmost ancestor among the layer's children.
  uint32_t rootOrder = 0;
  const Node* node = nullptr;
  /// A cached copy of the one sprite that it draws, in its layer's space, or null.
  const UprightSprite* frozen = nullptr;

  static Ranked of(const Node& entity);
};

/// Its topmost ancestor, or itself.
const Node& rootOf(const Node& entity);

/// The sort key of a top-level entity at that pose, in a layer that sorts. A greater one is drawn later.
double sortingDepth(const World& world, const Assets& assets, const Node& root, const Pose& pose,
                    Sorting sorting);

/// Both entities must be in the same layer.
bool precedesInTree(const Node& first, const Node& second);

inline bool drawnBefore(const Ranked& first, const Ranked& second) {
  if (first.z != second.z) return first.z < second.z;
  if (first.rootOrder != second.rootOrder) return first.rootOrder < second.rootOrder;
  return precedesInTree(*first.node, *second.node);
}

/// Merges two sorted lists. `out` must have room for both.
void mergeForDrawing(std::span<const Ranked> first, std::span<const Ranked> second, Ranked* out);

/// Costs one pass if the list is in order, and little more if only its end is not.
void sortForDrawing(std::vector<Ranked>& entities, std::vector<Ranked>& scratch);

}  // namespace orrery
