#include "core/scene/placements.h"

namespace orrery {

void Placements::catchUp() { propagate(false); }

void Placements::rest() {
  for (const Movement& movement : movements_) placements_[movement.slot].movement = 0;
  movements_.clear();
}

void Placements::endTick() {
  corrections.shrink();
  propagate(true);
}

void Placements::snap(Node& node) {
  forEachInTree(node, [](Node& below) { below.placed = false; });
  world_.touch<Transform>(node);
}

Pose Placements::between(const Placement& from, const Placement& to, double alpha) {
  // A flip is a jump: blending its scale would squash the entity for a frame.
  const auto scale = [&](double a, double b) { return a * b < 0 ? b : a + (b - a) * alpha; };
  double turn = static_cast<double>(to.rotation) - from.rotation;
  if (std::abs(turn) > pi) turn = std::remainder(turn, 2 * pi);
  return {from.position + (to.position - from.position) * alpha,
          from.rotation + turn * alpha,
          {scale(from.scaleX, to.scaleX), scale(from.scaleY, to.scaleY)}};
}

void Placements::propagate(bool asMovement) {
  Pool& transforms = world_.pool<Transform>();
  waiting_.resize(world_.nodes.slotCount());
  transforms.forEachChanged(Watcher::placement, [&](const Row& row) {
    Node& node = *row.owner;
    if (!row.is(Row::onEntity) && !node.is(NodeKind::camera)) return;
    if (node.firstChild == nullptr && node.parentEntity() == nullptr) {
      place(node, corrections.poseOf(node, row.as<Transform>()), asMovement);
      transforms.mark(row, static_cast<uint8_t>(Watcher::render));
    } else {
      nested_.push_back(&node);
      waiting_[node.slot] = true;
    }
  });
  // Each subtree is placed once, from its highest changed node.
  for (Node* top : nested_) {
    if (!waiting_[top->slot]) continue;
    for (Node* above = top->parentEntity(); above != nullptr; above = above->parentEntity()) {
      if (waiting_[above->slot]) top = above;
    }
    forEachInTree(*top, [&](Node& node) {
      waiting_[node.slot] = false;
      const Pose local = corrections.poseOf(node, transformOf(node));
      const Node* parent = node.parentEntity();
      place(node, parent != nullptr ? compose(current(*parent), local) : local, asMovement);
      transforms.mark(*node.firstRow, static_cast<uint8_t>(Watcher::render));
    });
  }
  nested_.clear();
}

[[gnu::always_inline]] inline void Placements::place(Node& node, Pose pose, bool asMovement) {
  // A float keeps no useful fraction of an angle that has grown for hours.
  if (std::abs(pose.rotation) > 4 * pi) pose.rotation = std::remainder(pose.rotation, 2 * pi);
  Placement next{pose.position, static_cast<float>(pose.rotation), static_cast<float>(pose.scale.x),
                 static_cast<float>(pose.scale.y)};
  Placement& placement = placements_.grow(node.slot);
  if (std::exchange(node.placed, true)) {
    if (next.position == placement.position && next.rotation == placement.rotation &&
        next.scaleX == placement.scaleX && next.scaleY == placement.scaleY) {
      return;
    }
    if (asMovement) {
      movements_.push_back({placement, node.slot});
      next.movement = static_cast<uint32_t>(movements_.size());
    }
  }
  placement = next;
}

}  // namespace orrery
