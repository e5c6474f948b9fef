#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/base/around.h"
#include "core/base/geometry.h"

namespace orrery {

/// An overlap shallower than this, in pixels, is only a touch: it stops nothing that slides past.
inline constexpr double graze = 1e-4;

/// Drops rounding errors, so that 92 is never 91.99999999999999, which pixel art would draw at 91.
inline double tidy(double coordinate) { return std::round(coordinate * 0x1p30) / 0x1p30; }

/// A point, a segment or a convex polygon (clockwise on the screen), grown by a radius. Characters, sensors
/// and queries use these rather than Box2D's shapes, which are 32-bit and only meet within a tolerance.
struct Convex {
  static constexpr size_t maxCorners = 8;

  // Only the first `count` are set. Clearing them all took a tenth of a character's step.
  Convex() {}  // NOLINT(modernize-use-equals-default)

  size_t count = 0;
  double radius = 0;
  union {
    std::array<Vec2, maxCorners> points;
  };

  static Convex of(std::span<const Vec2> corners, double radius = 0);
  static Convex of(std::initializer_list<Vec2> corners, double radius = 0) {
    return of(std::span(corners.begin(), corners.size()), radius);
  }

  [[nodiscard]] std::span<const Vec2> corners() const { return {points.data(), count}; }
  [[nodiscard]] Vec2 after(size_t corner) const { return points[corner + 1 == count ? 0 : corner + 1]; }
  [[nodiscard]] Convex placed(Vec2 position, double rotation = 0) const;
  [[nodiscard]] Rect bounds() const;
  /// Its furthest extent along a unit vector.
  [[nodiscard]] double reach(Vec2 direction) const;
};

struct Gap {
  /// Negative for an overlap.
  double distance = 0;
  /// The direction in which the first shape separates from the second fastest.
  Vec2 normal{};
};

/// With `a` moved by `shift`.
Gap gapBetween(const Convex& a, Vec2 shift, const Convex& b);
inline Gap gapBetween(const Convex& a, const Convex& b) { return gapBetween(a, {}, b); }

struct Impact {
  /// The fraction of the movement before the impact.
  double fraction = 0;
  /// The normal of the obstacle's surface.
  Vec2 normal{};
};

/// Where `a` first touches `b` as it moves, if moving on would take it more than `depth` inside. A shape that
/// starts inside may move out, but no further in. It starts moved by `shift`.
std::optional<Impact> sweep(const Convex& a, Vec2 shift, Vec2 movement, const Convex& b,
                            double depth = graze);
inline std::optional<Impact> sweep(const Convex& a, Vec2 movement, const Convex& b, double depth = graze) {
  return sweep(a, {}, movement, b, depth);
}

/// The middle of where `a` meets the surface of `b`, whose normal is given.
Vec2 meetingPoint(const Convex& a, const Convex& b, Vec2 normal);

/// The outward normal of an edge of a clockwise polygon.
Vec2 edgeNormal(Vec2 from, Vec2 to);
Vec2 directionOf(Vec2 vector);
/// The vector without its component along a unit vector.
inline Vec2 without(Vec2 vector, Vec2 axis) { return vector - axis * dot(vector, axis); }

Rect boundsOf(std::span<const Vec2> points);
/// The bounding box of a rectangle transformed by `place`.
template <class Place>
Rect boundsOf(const Rect& r, Place place) {
  return boundsOf(std::array{place(Vec2{r.x, r.y}), place(Vec2{r.right(), r.y}), place(Vec2{r.x, r.bottom()}),
                             place(Vec2{r.right(), r.bottom()})});
}
constexpr Rect shiftedBy(const Rect& r, Vec2 by) { return {r.x + by.x, r.y + by.y, r.width, r.height}; }
inline Rect sweptBy(const Rect& r, Vec2 by) { return around(r, shiftedBy(r, by)); }

}  // namespace orrery
