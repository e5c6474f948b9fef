#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/ids.h"
#include "core/schema/value.h"

namespace orrery {

struct Row;

enum class NodeKind : uint8_t { entity, scene, layer, camera, system, screen, section };

inline constexpr std::array<std::string_view, 7> nodeKindNames{"entity", "scene",  "layer",  "camera",
                                                               "system", "screen", "section"};

enum class Life : uint8_t {
  alive,
  /// `destroy` was called. Its components stay readable until the next commit.
  dying,
  /// Only its id and name are left, for as long as a Pin holds it.
  dead,
};

/// What an entity was made from. Instances of a definition share one.
struct Origin {
  /// Empty if it has none.
  std::string definition{};
  /// Every property as it was written, the inherited ones included.
  Value properties{};
  /// Those of `properties` that the instance gave.
  Value ownProperties{};
  /// Its key among the `children` that a definition gave its parent. Empty for any other entity.
  std::string part{};
};

/// Entities, scenes, layers, cameras, systems, screens and sections are all nodes of one forest, so ids,
/// names, settings, destruction and hashing work alike for all of them:
///
///     scene ─┬─ layer ── entity ── entity …      screen ── section      system
///            └─ camera
///
/// A node never moves in memory, but its place is reused once it is dead: hold an Id or a Pin across a
/// commit. Only World and Nodes change one. JavaScript reads these members directly.
struct Node {
  Id id = Id::none;
  /// A dense index, reused after the node is freed, for arrays that hold data for each node.
  uint32_t slot = 0;
  NodeKind kind = NodeKind::entity;
  Life life = Life::dead;
  /// Its own flag.
  bool active = true;
  /// Whether it is alive, and it and all its ancestors below the scene are active. If so it is drawn, even in
  /// an inactive scene.
  bool enabled = false;
  /// Whether it is enabled and in an active scene. If so, its hooks run.
  bool running = false;
  /// Whether its last drawn pose is valid to interpolate from.
  bool placed = false;
  uint16_t pins = 0;

  Node* parent = nullptr;
  Node* firstChild = nullptr;
  Node* next = nullptr;
  /// The previous sibling. For the first child, this is the last child.
  Node* previous = nullptr;
  /// Set for entities only.
  Node* layer = nullptr;
  /// Increases along a list of siblings, with gaps.
  uint32_t order = 0;
  /// Its components, in the order in which they were added.
  Row* firstRow = nullptr;
  std::shared_ptr<const Origin> origin;

  uint32_t name = 0;
  Node* nextNamed = nullptr;
  Node* previousNamed = nullptr;
  Node* nextInBucket = nullptr;

  [[nodiscard]] bool alive() const { return life == Life::alive; }
  [[nodiscard]] bool is(NodeKind other) const { return kind == other; }
  /// None for a layer's top-level entities.
  [[nodiscard]] Node* parentEntity() const { return parent != layer && layer != nullptr ? parent : nullptr; }
  /// The scene that holds an entity, layer or camera.
  [[nodiscard]] Node* scene() const {
    if (layer != nullptr) return layer->parent;
    return is(NodeKind::layer) || is(NodeKind::camera) ? parent : nullptr;
  }
  [[nodiscard]] bool isWithin(const Node& ancestor) const {
    const Node* node = this;
    while (node != nullptr && node != &ancestor) node = node->parent;
    return node != nullptr;
  }
};

/// The node after `node` in tree order, within the subtree of `root`.
inline Node* nextInTree(const Node& node, const Node& root, bool skipChildren = false) {
  if (node.firstChild != nullptr && !skipChildren) return node.firstChild;
  for (const Node* above = &node; above != &root; above = above->parent) {
    if (above->next != nullptr) return above->next;
  }
  return nullptr;
}

/// Visits `root` and all below it, parents first. It does not recurse, so any depth is safe.
template <class Visit>
void forEachInTree(Node& root, Visit visit) {
  for (Node* node = &root; node != nullptr; node = nextInTree(*node, root)) visit(*node);
}

/// The first child of that kind, or none.
inline Node* firstChildOf(const Node& parent, NodeKind kind) {
  Node* child = parent.firstChild;
  while (child != nullptr && !(child->is(kind) && child->alive())) child = child->next;
  return child;
}

/// Keeps a node's id and name in place after it has been destroyed, so that it can still be reported.
class Pin {
 public:
  Pin() = default;
  explicit Pin(Node* node) : node_(node) {
    if (node_ != nullptr && node_->pins != stuck) ++node_->pins;
  }
  Pin(const Pin& other) : Pin(other.node_) {}
  Pin(Pin&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  Pin& operator=(Pin other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~Pin() {
    if (node_ != nullptr && node_->pins != stuck) --node_->pins;
  }

  [[nodiscard]] Node* get() const { return node_; }
  Node* operator->() const { return node_; }
  Node& operator*() const { return *node_; }

 private:
  /// A count of pins that reaches this stays there. The node is then kept for good, rather than freed while
  /// in use.
  static constexpr uint16_t stuck = UINT16_MAX;

  Node* node_ = nullptr;
};

}  // namespace orrery
