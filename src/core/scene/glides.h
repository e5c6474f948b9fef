#pragma once

#include <functional>
#include <vector>

#include "core/scene/transform.h"

namespace orrery {

/// The moves that tweens and waypoints have made in this tick, called glides. From a written position alone,
/// physics could not tell whether the entity travelled there, colliding on its way, or was teleported.
class Glides {
 public:
  /// In the space of the entity's parent.
  struct Glide {
    Id entity = Id::none;
    /// How far its tweens and waypoints advance along their paths in one tick.
    Vec2 stride{};
    double turn = 0;
    Vec2 goal{};
    /// Set for a character: it stays at `start`, and physics moves it as near to the goal as it can.
    bool isLeftToPhysics = false;
    Vec2 start{};
  };

  explicit Glides(World& world) : world_(world) {}

  /// False if physics has nothing to move for this entity, so that writing its position is enough.
  [[nodiscard]] bool isWantedFor(const Node& entity) const {
    return isWanted && (entity.firstChild != nullptr || isBody(entity));
  }

  /// The entity's position, or the goal that physics has yet to move it to.
  [[nodiscard]] Vec2 headingOf(const Node& entity) const;
  /// `stride` is shorter than the distance to the goal if a character has been blocked.
  void move(const Node& entity, Vec2 goal, Vec2 stride);
  /// Teleports the entity, on each axis where `position` differs from `headingOf`.
  void place(const Node& entity, Vec2 position);
  void noteTurn(const Node& entity, double turn);

  [[nodiscard]] const Glide* find(const Node& entity) const;
  [[nodiscard]] std::span<const Glide> all() const { return glides_; }
  void clear() { glides_.clear(); }

  /// Whether a physics step with work to do is coming. While it is false, a move only writes the position.
  bool isWanted = false;
  /// Whoever sets `isWanted` sets these first.
  const ComponentType* character = nullptr;
  std::function<bool(const Node&)> isBody;

 private:
  Glide& require(const Node& entity);

  World& world_;
  std::vector<Glide> glides_;
  /// The index of each node's glide, by the node's slot. A stale entry points to another entity's glide, or
  /// to none.
  std::vector<uint32_t> places_;
};

}  // namespace orrery
