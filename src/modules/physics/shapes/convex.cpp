#include "modules/physics/shapes/convex.h"

#include <limits>

namespace orrery {
namespace {

constexpr double rounding = 1e-9;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Widens `best` by the faces of `owner`, ignoring radii. `sign` turns their normals into the Gap's.
void tryFaces(const Convex& owner, const Convex& other, double sign, Gap& best) {
  if (owner.count < 2) return;
  for (size_t i = 0; i < owner.count; ++i) {
    const Vec2 normal = edgeNormal(owner.points[i], owner.after(i));
    double distance = infinity;
    for (const Vec2 point : other.corners())
      distance = std::min(distance, dot(point - owner.points[i], normal));
    if (distance > best.distance) best = {distance, normal * sign};
  }
}

/// Shortens `best` to the shortest way from an edge of `owner` to a corner of `other`.
void tryCorners(const Convex& owner, const Convex& other, double sign, Vec2& best) {
  for (size_t i = 0; i < owner.count; ++i) {
    const Vec2 edge = owner.after(i) - owner.points[i];
    const double squared = dot(edge, edge);
    for (const Vec2 point : other.corners()) {
      Vec2 way = point - owner.points[i];
      if (squared > 0) way -= edge * std::clamp(dot(way, edge) / squared, 0.0, 1.0);
      if (dot(way, way) < dot(best, best)) best = way * sign;
    }
  }
}

/// Where a face is as near as any corner, its normal is the exact one.
Gap nearerOf(const Gap& ofFaces, Vec2 fromCorner) {
  const double distance = length(fromCorner);
  return distance > std::abs(ofFaces.distance) + 10 * rounding ? Gap{distance, fromCorner / distance}
                                                               : ofFaces;
}

Gap gapBetweenPolygons(const Convex& a, const Convex& b) {
  Gap gap{-infinity, {0, -1}};
  tryFaces(b, a, 1, gap);
  tryFaces(a, b, -1, gap);
  if (gap.distance <= -rounding) return gap;
  Vec2 way{infinity, infinity};
  tryCorners(b, a, 1, way);
  tryCorners(a, b, -1, way);
  return nearerOf(gap, way);
}

Gap gapBetweenPoints(Vec2 a, Vec2 b) {
  const double distance = length(a - b);
  return {distance, distance > 0 ? (a - b) / distance : Vec2{0, -1}};
}

/// Whether its corners are those of a rectangle along the axes, from the top left.
bool isUprightBox(const Convex& shape) {
  const auto& p = shape.points;
  return shape.count == 4 && p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x &&
         p[0].x < p[2].x && p[0].y < p[2].y;
}

Gap gapBetweenBoxes(const Convex& a, Vec2 shift, const Convex& b) {
  const Vec2 before = b.points[0] - (a.points[2] + shift);
  const Vec2 after = a.points[0] + shift - b.points[2];
  Gap gap{before.y, {0, -1}};
  if (after.x > gap.distance) gap = {after.x, {1, 0}};
  if (after.y > gap.distance) gap = {after.y, {0, 1}};
  if (before.x > gap.distance) gap = {before.x, {-1, 0}};
  const Vec2 way{std::max(after.x, 0.0) - std::max(before.x, 0.0),
                 std::max(after.y, 0.0) - std::max(before.y, 0.0)};
  return way.x != 0 && way.y != 0 ? nearerOf(gap, way) : gap;
}

/// As `sweep`, for circles whose centres are `apart` and whose radii add up to `reach`.
std::optional<Impact> sweepCircle(Vec2 apart, Vec2 movement, double reach, double depth) {
  const double closing = -dot(apart, movement);
  const double stride = dot(movement, movement);
  if (closing <= 0 || closing * closing <= stride * dot(apart, apart) * rounding * rounding) return {};
  const double aside = cross(apart, movement);
  const double inner = reach - depth;
  const Vec2 end = apart + movement;
  if (closing < stride ? aside * aside >= inner * inner * stride : dot(end, end) > inner * inner) return {};
  const double fraction = std::max(0.0, closing - std::sqrt(reach * reach * stride - aside * aside)) / stride;
  return Impact{fraction, directionOf(apart + movement * fraction)};
}

}  // namespace

Convex Convex::of(std::span<const Vec2> corners, double radius) {
  Convex made;
  made.count = corners.size();
  made.radius = radius;
  std::ranges::copy(corners, made.points.begin());
  return made;
}

Convex Convex::placed(Vec2 position, double rotation) const {
  Convex moved;
  moved.count = count;
  moved.radius = radius;
  const Vec2 x = rotated({1, 0}, rotation);
  for (size_t i = 0; i < count; ++i)
    moved.points[i] = position + x * points[i].x + Vec2{-x.y, x.x} * points[i].y;
  return moved;
}

Rect Convex::bounds() const { return grownBy(boundsOf(corners()), radius); }

double Convex::reach(Vec2 direction) const {
  double furthest = -infinity;
  for (const Vec2 point : corners()) furthest = std::max(furthest, dot(point, direction));
  return furthest + radius;
}

Gap gapBetween(const Convex& a, Vec2 shift, const Convex& b) {
  // Crowds are made of circles and upright boxes.
  Gap gap = a.count + b.count == 2               ? gapBetweenPoints(a.points[0] + shift, b.points[0])
            : isUprightBox(a) && isUprightBox(b) ? gapBetweenBoxes(a, shift, b)
                                                 : gapBetweenPolygons(a.placed(shift), b);
  gap.distance -= a.radius + b.radius;
  return gap;
}

// The gap is a convex function of the fraction, so Newton's method never steps past the first touch.
std::optional<Impact> sweep(const Convex& a, Vec2 shift, Vec2 movement, const Convex& b, double depth) {
  // A ray, which has no depth, may be too long for the squares that this takes.
  if (a.count + b.count == 2 && depth > 0 && a.radius + b.radius > depth)
    return sweepCircle(a.points[0] + shift - b.points[0], movement, a.radius + b.radius, depth);
  constexpr int maxSteps = 40;
  const double slowest = length(movement) * rounding;
  Impact impact;
  for (int step = 0; step < maxSteps; ++step) {
    const Gap gap = gapBetween(a, shift + movement * impact.fraction, b);
    const bool isThere = gap.distance + depth <= rounding;
    // Exactly on a line or a corner, the side that the shape came from is unknown.
    if (isThere && depth == 0 && step > 0) return impact;
    const double closing = -dot(movement, gap.normal);
    if (closing <= slowest) return {};
    if (isThere) return Impact{std::max(0.0, impact.fraction + gap.distance / closing), gap.normal};
    impact = {impact.fraction + (gap.distance + depth) / closing, gap.normal};
    if (impact.fraction > 1) return {};
  }
  return impact;
}

Vec2 meetingPoint(const Convex& a, const Convex& b, Vec2 normal) {
  if (a.count + b.count == 2) return b.points[0] + normal * b.radius;
  constexpr double flatness = 0.1;
  const Vec2 along{-normal.y, normal.x};
  double start = -infinity;
  double end = infinity;
  const auto narrowToSide = [&](const Convex& shape, Vec2 side) {
    const double level = shape.reach(side) - shape.radius - flatness;
    double low = infinity;
    double high = -infinity;
    for (const Vec2 point : shape.corners()) {
      if (dot(point, side) < level) continue;
      low = std::min(low, dot(point, along));
      high = std::max(high, dot(point, along));
    }
    start = std::max(start, low);
    end = std::min(end, high);
  };
  narrowToSide(a, -normal);
  narrowToSide(b, normal);
  return along * ((start + end) / 2) + normal * b.reach(normal);
}

Vec2 directionOf(Vec2 vector) {
  const double size = length(vector);
  return size > 0 ? vector / size : Vec2{};
}

Vec2 edgeNormal(Vec2 from, Vec2 to) { return directionOf({to.y - from.y, from.x - to.x}); }

Rect boundsOf(std::span<const Vec2> points) {
  Vec2 low = points.front();
  Vec2 high = low;
  for (const Vec2 point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

}  // namespace orrery
