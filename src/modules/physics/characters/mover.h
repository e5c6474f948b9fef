#pragma once

#include "modules/physics/space.h"

namespace orrery {

/// Something that a Mover ran into.
struct Bump {
  /// The fraction of the movement before the hit.
  double fraction = 0;
  /// Of the obstacle.
  Vec2 normal{};
  const BodyPart* own = nullptr;
  const BodyPart* obstacle = nullptr;
  Vec2 point{};
  /// The furthest extent of the obstacle's convex piece along the Mover's `up`.
  double summit = 0;
  /// How far a moving obstacle has penetrated the mover.
  double depth = 0;
};

/// Tests moves of one rigid's solid parts against everything else. It changes nothing but `position`.
class Mover {
 public:
  /// `range` is how far it is expected to go, in pixels: going further only costs another search.
  Mover(const Rigid& rigid, double range);
  Mover(Mover&&) = default;
  ~Mover();

  /// Moves as far as it can.
  std::optional<Bump> move(Vec2 movement, const Rigid* ignored = nullptr);
  /// Where the mover was hit by a part that has moved by `travel`, and may have passed right through it.
  std::optional<Bump> hitBy(BodyPart& part, Vec2 travel);
  /// The deepest overlap with a part, taken where it was a fraction `ago` of the tick earlier and moved by
  /// `shift`. Since then, the part has moved no more than `way` here.
  std::optional<Bump> pressedBy(BodyPart& part, double ago, Vec2 shift, double way);
  /// Moves the shortest way out of what it overlaps, if that is no longer than its size plus `further`.
  /// Returns false if there is no such way.
  bool escape(double further = 0);
  /// Whether it would have to escape from that position.
  bool isBlockedAt(Vec2 at) { return deepestOverlap(at).has_value(); }
  /// The characters that it overlaps by more than `depth`, once for each pair of pieces.
  std::vector<Rigid*> overlappedCharacters(double depth);
  /// The furthest extent of its shape along a unit vector, in the scene.
  [[nodiscard]] double reach(Vec2 direction) const;
  [[nodiscard]] Rect bounds() const { return shiftedBy(extent_, position); }
  /// The shorter side of its bounds.
  [[nodiscard]] double size() const { return std::min(extent_.width, extent_.height); }
  /// It accepts all that any of the solid parts does.
  [[nodiscard]] const Filter& filter() const { return filter_; }
  /// Call after something near it has moved.
  void lookAgain() { searched_ = {}; }

  Vec2 position;
  /// None without gravity.
  Vec2 up{};
  /// The shift that undoes a recent downward growth of its shape. A one-way platform that it has grown into
  /// lifts it.
  Vec2 lift{};
  /// If set, dynamic bodies do not stop it, and the solver pushes them out later.
  bool isShoved = false;
  /// If set, neither characters nor dynamic bodies are in its way.
  bool passesBodies = false;

 private:
  struct Overlap {
    const Convex* own = nullptr;
    const Piece* obstacle = nullptr;
    Gap gap{};
  };

  void lookAround(const Rect& area);
  template <class Visit>
  void forEachPair(const Rect& area, Visit visit);
  [[nodiscard]] static bool stops(const Piece& obstacle, const Convex& own, Vec2 at, Vec2 normal);
  [[nodiscard]] bool repels(const Piece& obstacle, const Convex& own) const;
  std::optional<Overlap> deepestOverlap(Vec2 at);
  bool isBarred(Vec2 shift);
  std::optional<Vec2> wayOut(Vec2 direction, double limit);

  const Rigid& rigid_;
  double range_;
  /// Its own convex pieces and their bounding box, relative to `position`.
  std::vector<Piece> own_;
  Rect extent_;
  Filter filter_;
  std::vector<Piece> obstacles_;
  Rect searched_;
};

}  // namespace orrery
