#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace orrery {

inline constexpr double pi = std::numbers::pi;

struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
  /// Multiplies x by x and y by y, as a scale does.
  friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
  constexpr Vec2& operator+=(Vec2 b) { return *this = *this + b; }
  constexpr Vec2& operator-=(Vec2 b) { return *this = *this - b; }
};

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }

/// Turns clockwise on the screen, where y points down.
inline Vec2 rotated(Vec2 v, double angle) {
  if (angle == 0) return v;
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  return {v.x * cos - v.y * sin, v.x * sin + v.y * cos};
}

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
  [[nodiscard]] constexpr double right() const { return x + width; }
  [[nodiscard]] constexpr double bottom() const { return y + height; }
  [[nodiscard]] constexpr Vec2 size() const { return {width, height}; }
  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
};

/// Empty if they do not overlap.
inline Rect intersection(const Rect& a, const Rect& b) {
  const double x = std::max(a.x, b.x);
  const double y = std::max(a.y, b.y);
  return {x, y, std::min(a.right(), b.right()) - x, std::min(a.bottom(), b.bottom()) - y};
}

/// Scales, then turns, then moves. Poses compose without shear, so each has an exact inverse.
struct Pose {
  Vec2 position{};
  double rotation = 0;
  Vec2 scale{1, 1};

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
  [[nodiscard]] constexpr bool mirrored() const { return (scale.x < 0) != (scale.y < 0); }
  [[nodiscard]] Vec2 apply(Vec2 point) const { return position + rotated(point * scale, rotation); }
  [[nodiscard]] Vec2 unapply(Vec2 point) const { return unscale(rotated(point - position, -rotation)); }
  /// Undoes the scale. An axis with a scale of 0 has no inverse, so it is left as it is.
  [[nodiscard]] constexpr Vec2 unscale(Vec2 v) const {
    return {scale.x == 0 ? v.x : v.x / scale.x, scale.y == 0 ? v.y : v.y / scale.y};
  }
};

inline Pose compose(const Pose& parent, const Pose& local) {
  return {parent.apply(local.position),
          parent.rotation + (parent.mirrored() ? -local.rotation : local.rotation),
          parent.scale * local.scale};
}

/// The pose that, under `parent`, composes to `world`.
inline Pose relativeTo(const Pose& parent, const Pose& world) {
  const double turn = world.rotation - parent.rotation;
  return {parent.unapply(world.position), parent.mirrored() ? -turn : turn, parent.unscale(world.scale)};
}

}  // namespace orrery
