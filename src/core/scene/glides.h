#pragma once

#include <functional>
#include <vector>

#include "core/scene/transform.h"

namespace orrery {

/// What tweens and waypoints have moved in this tick. A written position alone would not tell physics whether
/// the entity went there, meeting all on its way, or was put there.
class Glides {
 public:
  /// In the space of the entity's parent.
  struct Glide {
    Id entity = Id::none;
    /// One tick's worth of its movers' paths.
    Vec2 stride{};
    double turn = 0;
    Vec2 goal{};
    /// A character stays at `start`, and physics takes it as near to the goal as it can go.
    bool isLeftToPhysics = false;
    Vec2 start{};
  };

  explicit Glides(World& world) : world_(world) {}

  /// False where a plain write does as well, since physics has nothing there to move.
  [[nodiscard]] bool isWantedFor(const Node& entity) const {
    return isWanted && (entity.firstChild != nullptr || isBody(entity));
  }

  /// Its position, or the goal that physics has yet to take it to.
  [[nodiscard]] Vec2 headingOf(const Node& entity) const;
  /// The stride is less than the way to the goal for a character that has been held up.
  void move(const Node& entity, Vec2 goal, Vec2 stride);
  /// Puts it there at once, on each axis where that is not its heading already.
  void place(const Node& entity, Vec2 position);
  void noteTurn(const Node& entity, double turn);

  [[nodiscard]] const Glide* find(const Node& entity) const;
  [[nodiscard]] std::span<const Glide> all() const { return glides_; }
  void clear() { glides_.clear(); }

  /// Whether a physics step is coming that has anything to do. Until then, a move is a plain write.
  bool isWanted = false;
  /// Whoever sets `isWanted` sets these first.
  const ComponentType* character = nullptr;
  std::function<bool(const Node&)> isBody;

 private:
  Glide& require(const Node& entity);

  World& world_;
  std::vector<Glide> glides_;
  /// Where each node's glide is, by its slot. A stale entry leads to another entity's, or to none.
  std::vector<uint32_t> places_;
};

}  // namespace orrery
