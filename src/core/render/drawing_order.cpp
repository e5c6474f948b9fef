#include "core/render/drawing_order.h"

#include <algorithm>

#include "core/render/shapes.h"
#include "core/scene/sprite.h"
#include "core/scene/transform.h"

namespace orrery {
namespace {

int depthOf(const Node* node) {
  int depth = 0;
  for (; node != nullptr; node = node->parent) depth++;
  return depth;
}

/// A merge sort that leaves alone whatever is in order at the start.
void sort(std::span<Ranked> entities, Ranked* scratch) {
  size_t sorted = 1;
  while (sorted < entities.size() && !drawnBefore(entities[sorted], entities[sorted - 1])) sorted++;
  if (sorted >= entities.size()) return;
  const std::span<Ranked> first = entities.first(std::max(sorted, entities.size() / 2));
  const std::span<Ranked> second = entities.subspan(first.size());
  if (first.size() > sorted) sort(first, scratch);
  sort(second, scratch);
  mergeForDrawing(first, second, scratch);
  std::copy_n(scratch, entities.size(), entities.begin());
}

}  // namespace

Ranked Ranked::of(const Node& entity) {
  const Node* root = &entity;
  double z = transformOf(entity).z;
  while (const Node* parent = root->parentEntity()) {
    root = parent;
    z += transformOf(*root).z;
  }
  return {z, root->order, &entity};
}

const Node& rootOf(const Node& entity) {
  const Node* root = &entity;
  while (const Node* parent = root->parentEntity()) root = parent;
  return *root;
}

double sortingDepth(const World& world, const Assets& assets, const Node& root, const Pose& pose,
                    Sorting sorting) {
  if (sorting != Sorting::bottom) return sorting == Sorting::y ? pose.position.y : 0;
  Rect box;
  if (const auto* sprite = world.get<Sprite>(root)) {
    if (const auto frame = sprite->currentFrame(assets, 0)) box = sprite->box(*frame);
  } else if (const auto* shape = world.get<Shape>(root)) {
    box = boxOf(*shape);
  }
  // Rotation is ignored, or a spinning entity would keep swapping places with its neighbours.
  const double depth = pose.position.y + std::max(box.y * pose.scale.y, box.bottom() * pose.scale.y);
  return std::isnan(depth) ? 0 : depth;
}

bool precedesInTree(const Node& first, const Node& second) {
  const Node* a = &first;
  const Node* b = &second;
  if (a->parent != b->parent) {
    const int deeper = depthOf(a) - depthOf(b);
    for (int i = 0; i < deeper; i++) a = a->parent;
    for (int i = 0; i < -deeper; i++) b = b->parent;
    if (a == b) return deeper < 0;
    while (a->parent != b->parent) {
      a = a->parent;
      b = b->parent;
    }
  }
  return a->order < b->order;
}

void mergeForDrawing(std::span<const Ranked> first, std::span<const Ranked> second, Ranked* out) {
  std::merge(first.begin(), first.end(), second.begin(), second.end(), out,
             [](const Ranked& a, const Ranked& b) { return drawnBefore(a, b); });
}

void sortForDrawing(std::vector<Ranked>& entities, std::vector<Ranked>& scratch) {
  if (scratch.size() < entities.size()) scratch.resize(entities.size());
  sort(entities, scratch.data());
}

}  // namespace orrery
