#pragma once

#include <span>
#include <vector>

#include "core/world/world.h"

namespace orrery {

/// The pending calls of one hook. C++ components are called here. JavaScript components are handed to the
/// host in batches, since wasm never calls user code.
class HookQueue {
 public:
  explicit HookQueue(World& world) : world_(world) {}

  /// Empties the queue for calls of `hook`, and gives the list to fill.
  std::vector<Row*>& begin(Hook hook, const HookEvent& event = {});
  /// Queues each of a node's components that has the hook.
  void add(const Node& node);
  /// Queues `onMessage` for the components of a scene's entities, in the order of the tree.
  void addScene(Node& scene);
  /// Drops the lists that `addScene` keeps. Call it when siblings or components may have been reordered.
  void forgetScenes() { audiences_.clear(); }
  /// Queues entities' components that have the hook: by type in the order of definition, and then oldest
  /// first. Not for `start` or `onDestroy`.
  void addEntities();
  /// As `addEntities`, followed by systems' components in the order in which the systems were created.
  void addAll();
  [[nodiscard]] size_t size() const { return rows_.size(); }

  /// Runs the C++ hooks at the front of the queue, and returns the JavaScript rows that follow them. Empty
  /// when the queue is done. An earlier call can cancel a later one, so the caller must check `isDue` for
  /// each row, as web/runtime does.
  std::span<Row* const> nextRun();
  [[nodiscard]] Hook hook() const { return hook_; }

 private:
  /// The running components of one scene that have `onMessage`, in the order of the tree.
  struct Audience {
    const Node* scene;
    std::vector<Row*> rows;
  };

  [[nodiscard]] bool isDue(const Row& row) const;
  [[nodiscard]] std::vector<Row*> listenersIn(Node& scene) const;

  World& world_;
  Hook hook_ = Hook::start;
  HookEvent event_;
  std::vector<Row*> rows_;
  size_t next_ = 0;
  /// All rows from this index on are JavaScript components, so they need not be searched for C++ ones.
  size_t nativeEnd_ = SIZE_MAX;
  std::vector<Audience> audiences_;
  /// The sum of the listening pools' revisions when `audiences_` was filled.
  uint32_t audienceRevision_ = 0;
};

}  // namespace orrery
