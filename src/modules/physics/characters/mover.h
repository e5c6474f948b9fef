#pragma once

#include "modules/physics/space.h"

namespace orrery {

/// Something that a Mover ran into.
struct Bump {
  /// The share of the movement that was free.
  double fraction = 0;
  /// Of the obstacle.
  Vec2 normal{};
  Vec2 point{};
  const Part* own = nullptr;
  Piece obstacle{};
  /// How far an obstacle that came to the mover has gone past its surface.
  double depth = 0;
};

/// Tries out moves of one rigid's solid parts among everything else. It changes nothing but `position`.
class Mover {
 public:
  /// `range` is how far it is expected to go, in pixels: going further only costs another search.
  Mover(const Rigid& rigid, double range);

  /// Moves as far as it can.
  std::optional<Bump> move(Vec2 movement, const Rigid* ignored = nullptr);
  /// Where it was met by a part that has come `travel` nearer, and may have gone right through it.
  std::optional<Bump> hitBy(Part& part, Vec2 travel);
  /// Its deepest overlap with a part as that lay a share of the tick `ago`, and then moved by `shift`. The
  /// part has since gone no more than `way` here.
  std::optional<Bump> pressedBy(Part& part, double ago, Vec2 shift, double way);
  /// Takes the shortest way out of what it overlaps, unless that is longer than its size and `further`.
  /// False if it found none.
  bool escape(double further = 0);
  /// How far its shape reaches along a unit vector, in the scene.
  [[nodiscard]] double reach(Vec2 direction) const;
  [[nodiscard]] Rect bounds() const { return shiftedBy(extent_, position); }
  /// Call after something near it has moved.
  void lookAgain() { searched_ = {}; }

  Vec2 position;
  /// Takes back what its underside has just grown. A one-way platform that it has grown into lifts it.
  Vec2 lift{};
  /// Dynamic bodies do not stop it, and are left for the solver to push out.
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
  /// Its own pieces and the box around them, measured from `position`.
  std::vector<Piece> own_;
  Rect extent_;
  std::vector<Piece> obstacles_;
  Rect searched_;
};

}  // namespace orrery
