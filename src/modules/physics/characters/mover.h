#pragma once

#include "modules/physics/space.h"

namespace orrery {

/// Something that a Mover ran into.
struct Bump {
  /// The fraction of the movement before the hit.
  double fraction = 0;
  /// Of the obstacle.
  Vec2 normal{};
  Vec2 point{};
  const Part* own = nullptr;
  Piece obstacle{};
  /// How far a moving obstacle has penetrated the mover.
  double depth = 0;
};

/// Tests moves of one rigid's solid parts against everything else. It changes nothing but `position`.
class Mover {
 public:
  /// `range` is how far it is expected to go, in pixels: going further only costs another search.
  Mover(const Rigid& rigid, double range);

  /// Moves as far as it can.
  std::optional<Bump> move(Vec2 movement, const Rigid* ignored = nullptr);
  /// Where the mover was hit by a part that has moved by `travel`, and may have passed right through it.
  std::optional<Bump> hitBy(Part& part, Vec2 travel);
  /// The deepest overlap with a part, taken where it was a fraction `ago` of the tick earlier and moved by
  /// `shift`. Since then, the part has moved no more than `way` here.
  std::optional<Bump> pressedBy(Part& part, double ago, Vec2 shift, double way);
  /// Moves the shortest way out of what it overlaps, if that is no longer than its size plus `further`.
  /// Returns false if there is no such way.
  bool escape(double further = 0);
  /// The furthest extent of its shape along a unit vector, in the scene.
  [[nodiscard]] double reach(Vec2 direction) const;
  [[nodiscard]] Rect bounds() const { return shiftedBy(extent_, position); }
  /// Call after something near it has moved.
  void lookAgain() { searched_ = {}; }

  Vec2 position;
  /// The shift that undoes a recent downward growth of its shape. A one-way platform that it has grown into
  /// lifts it.
  Vec2 lift{};
  /// If set, dynamic bodies do not stop it, and the solver pushes them out later.
  bool isShoved = false;

 private:
  struct Overlap {
    Convex own{};
    const Piece* obstacle = nullptr;
    Gap gap{};
  };

  void lookAround(const Rect& area);
  template <class Visit>
  void forEachPair(const Rect& area, Visit visit);
  [[nodiscard]] static bool stops(const Piece& obstacle, const Convex& own, Vec2 normal);
  [[nodiscard]] bool repels(const Piece& obstacle, const Convex& own) const;
  std::optional<Overlap> deepestOverlap(Vec2 at);
  bool isBarred(Vec2 shift);
  std::optional<Vec2> wayOut(Vec2 direction, double limit);

  const Rigid& rigid_;
  double range_;
  /// Its own convex pieces and their bounding box, relative to `position`.
  std::vector<Piece> own_;
  Rect extent_;
  std::vector<Piece> obstacles_;
  Rect searched_;
};

}  // namespace orrery
