#pragma once

#include <span>
#include <vector>

#include "core/world/world.h"

namespace orrery {

/// Calls of one hook that are due. C++ components' are made here; JavaScript's are handed out in runs,
/// since wasm never calls user code.
class HookQueue {
 public:
  explicit HookQueue(World& world) : world_(world) {}

  /// Empties the queue for calls of `hook`, and gives the list to fill.
  std::vector<Row*>& begin(Hook hook, const HookEvent& event = {});
  /// Queues each of a node's components that has the hook.
  void add(const Node& node);
  /// Queues the components of a scene's entities, in the order of the tree.
  void addScene(Node& scene);
  /// Queues entities' components that have the hook, by type in the order of definition and then by age.
  /// Not for `start` or `onDestroy`.
  void addEntities();
  /// Those, and after them systems' in the order of creation.
  void addAll();
  [[nodiscard]] size_t size() const { return rows_.size(); }

  /// Makes the C++ calls at the front, and gives the JavaScript calls that follow them. Empty at the end.
  /// An earlier call can cancel a later one, so the caller asks `isDue` of each, as web/runtime does.
  std::span<Row* const> nextRun();
  [[nodiscard]] Hook hook() const { return hook_; }

 private:
  [[nodiscard]] bool isDue(const Row& row) const;

  World& world_;
  Hook hook_ = Hook::start;
  HookEvent event_;
  std::vector<Row*> rows_;
  size_t next_ = 0;
  /// No row from here on is a C++ component's, so a long run of JavaScript's need not be looked through.
  size_t nativeEnd_ = SIZE_MAX;
};

}  // namespace orrery
