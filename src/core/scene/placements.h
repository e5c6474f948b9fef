#pragma once

#include <vector>

#include "core/base/paged_array.h"
#include "core/scene/corrections.h"

namespace orrery {

/// The world poses that drawing uses: where each entity and camera is, and where it was before the last tick.
/// The simulation never reads them, so drawing cannot change a run.
///
/// Whenever a node's placement changes, through its own Transform or an ancestor's, its Transform's row is
/// marked for `Watcher::render`.
class Placements {
 public:
  explicit Placements(World& world) : corrections(world), world_(world) {}

  /// Applies changes made between ticks, which show at once without interpolation. Call it before drawing.
  void catchUp();
  /// Forgets the last tick's movement. A tick that is not interpolated needs nothing more: its changes wait
  /// for the next `catchUp`.
  void rest();
  /// Records this tick's changes as movement to interpolate. The tick must have begun with `catchUp`.
  void endTick();
  /// The node and its descendants will appear at their next poses without interpolation.
  void snap(Node& node);

  [[nodiscard]] Pose current(const Node& node) const { return placements_[node.slot].pose(); }
  /// Whether `at` depends on `alpha`.
  [[nodiscard]] bool isMoving(const Node& node) const { return placements_[node.slot].movement != 0; }
  /// Between the pose before the last tick (0) and the current one (1).
  [[nodiscard]] Pose at(const Node& node, double alpha) const {
    const Placement& now = placements_[node.slot];
    if (now.movement == 0 || alpha >= 1) return now.pose();
    return between(movements_[now.movement - 1].from, now, alpha);
  }

  Corrections corrections;

 private:
  /// Only the position needs doubles, for worlds far from the origin.
  struct Placement {
    Vec2 position{};
    float rotation = 0;
    float scaleX = 1;
    float scaleY = 1;
    /// Its index in `movements_` plus one; 0 if it is not moving.
    uint32_t movement = 0;

    [[nodiscard]] Pose pose() const { return {position, rotation, {scaleX, scaleY}}; }
  };
  struct Movement {
    Placement from;
    uint32_t slot;
  };

  static Pose between(const Placement& from, const Placement& to, double alpha);
  void propagate(bool asMovement);
  void place(Node& node, Pose pose, bool asMovement);

  World& world_;
  PagedArray<Placement> placements_;
  std::vector<Movement> movements_;
  std::vector<Node*> nested_;
  /// By slot: whether the node is in `nested_` and not yet placed.
  std::vector<bool> waiting_;
};

}  // namespace orrery
