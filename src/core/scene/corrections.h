#pragma once

#include <vector>

#include "core/scene/transform.h"
#include "core/schema/archive.h"

namespace orrery {

/// Eases what a rollback has moved. Such a node is first drawn where it was, and closes the gap over a few
/// ticks.
class Corrections {
 public:
  explicit Corrections(World& world) : world_(world) {}

  /// The pose to draw, in its parent's space.
  [[nodiscard]] Pose poseOf(const Node& node, const Transform& transform) const {
    return gaps_.empty() ? transform.pose() : corrected(node, transform);
  }
  /// Call it once a tick, before the tick's poses are taken.
  void shrink();
  void carry(Archive& archive);

  /// A longer gap is a jump, and is shown as one.
  double longestGap = 0;
  /// What a tick leaves of a gap.
  double kept = 0;

 private:
  struct Gap {
    uint32_t slot = 0;
    Id node = Id::none;
    Vec2 offset{};
    double turn = 0;
  };

  [[nodiscard]] Pose corrected(const Node& node, const Transform& transform) const;
  void markAll();

  World& world_;
  /// In the order of their slots.
  std::vector<Gap> gaps_;
  /// The last id of the state that a rollback went back to. A later id may stand for another node now.
  uint32_t lastSharedId_ = 0;
};

}  // namespace orrery
