#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/geometry.h"

namespace orrery {

/// An affine transform, laid out as on a canvas: (u, v) goes to (x + a u + c v, y + b u + d v). Unlike a
/// `Pose` it can hold the shear of a rotated entity in a stretched section. Doubles keep a camera exact far
/// from the origin.
struct Matrix {
  double a = 1, b = 0, c = 0, d = 1, x = 0, y = 0;

  static Matrix of(const Pose& pose) {
    const auto [sx, sy] = pose.scale;
    if (pose.rotation == 0) return {sx, 0, 0, sy, pose.position.x, pose.position.y};
    const double cos = std::cos(pose.rotation);
    const double sin = std::sin(pose.rotation);
    return {cos * sx, sin * sx, -sin * sy, cos * sy, pose.position.x, pose.position.y};
  }

  /// The transform that maps the unit square onto the rectangle.
  static Matrix of(const Rect& rect) { return {rect.width, 0, 0, rect.height, rect.x, rect.y}; }

  [[nodiscard]] Vec2 apply(Vec2 p) const { return {x + a * p.x + c * p.y, y + b * p.x + d * p.y}; }
  [[nodiscard]] double determinant() const { return a * d - b * c; }
  /// These tests tolerate the rounding error of an angle that was stored as a float.
  [[nodiscard]] bool upright() const {
    return std::abs(b) + std::abs(c) <= 1e-6 * (std::abs(a) + std::abs(d));
  }
  [[nodiscard]] bool quarterTurned() const {
    return std::abs(a) + std::abs(d) <= 1e-6 * (std::abs(b) + std::abs(c));
  }

  /// `inner` applies first.
  Matrix operator*(const Matrix& inner) const {
    return {a * inner.a + c * inner.b, b * inner.a + d * inner.b,     a * inner.c + c * inner.d,
            b * inner.c + d * inner.d, a * inner.x + c * inner.y + x, b * inner.x + d * inner.y + y};
  }

  /// The determinant must not be 0.
  [[nodiscard]] Matrix inverse() const {
    const double k = 1 / determinant();
    return {d * k, -b * k, -c * k, a * k, (c * y - d * x) * k, (b * x - a * y) * k};
  }

  /// The axis-aligned bounding box of `rect` after the transform.
  [[nodiscard]] Rect bounds(const Rect& rect) const {
    const Vec2 centre = apply({rect.x + rect.width / 2, rect.y + rect.height / 2});
    const double width = std::abs(a * rect.width) + std::abs(c * rect.height);
    const double height = std::abs(b * rect.width) + std::abs(d * rect.height);
    return {centre.x - width / 2, centre.y - height / 2, width, height};
  }
};

}  // namespace orrery
