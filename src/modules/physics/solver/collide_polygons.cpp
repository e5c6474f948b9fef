// Takes the place of Box2D's b2_collide_polygon.cpp. The method is the same, but four faces are tried at
// once.

#include <box2d/b2_collision.h>
#include <box2d/b2_polygon_shape.h>

#include "modules/physics/solver/wide_math.h"

namespace orrery::wide {
namespace {

struct Face {
  int32_t index = 0;
  float separation = -b2_maxFloat;
};

WideVec2 loadFour(const b2Vec2* points) {
  const F32 first = load(&points[0].x);
  const F32 second = load(&points[2].x);
  return {__builtin_shufflevector(first, second, 0, 2, 4, 6),
          __builtin_shufflevector(first, second, 1, 3, 5, 7)};
}

WideVec2 splat(b2Vec2 point) { return {simd::splat(point.x), simd::splat(point.y)}; }

/// The face of `own` that `other` lies furthest outside. `place` is that of `own` in the space of `other`.
Face findBestFace(const b2PolygonShape& own, const b2PolygonShape& other, const b2Transform& place) {
  const WideVec2 turn = splat({place.q.c, place.q.s});
  Face best;
  for (int32_t first = 0; first < own.m_count; first += simd::lanes) {
    const WideVec2 normal = rotated(loadFour(&own.m_normals[first]), turn);
    const WideVec2 corner = rotated(loadFour(&own.m_vertices[first]), turn) + splat(place.p);
    F32 least = simd::splat(b2_maxFloat);
    for (int32_t i = 0; i < other.m_count; ++i)
      least = simd::min(least, dot(normal, splat(other.m_vertices[i]) - corner));
    least = simd::as<simd::I32>(simd::firstLanes(own.m_count - first)) ? least : simd::splat(-b2_maxFloat);
    F32 most = simd::max(least, __builtin_shufflevector(least, least, 2, 3, 0, 1));
    most = simd::max(most, __builtin_shufflevector(most, most, 1, 0, 3, 2));
    if (most[0] > best.separation) best = {first + std::countr_zero(bitsOf(least == most[0])), most[0]};
  }
  return best;
}

int32_t cornerAfter(const b2PolygonShape& polygon, int32_t corner) {
  return corner + 1 < polygon.m_count ? corner + 1 : 0;
}

/// The ends of the polygon's edge that is most opposed to a face, whose normal is in the polygon's space.
std::array<b2ClipVertex, 2> findIncidentEdge(const b2PolygonShape& polygon, const b2Transform& place,
                                             int32_t face, b2Vec2 normal) {
  int32_t edge = 0;
  float least = b2_maxFloat;
  for (int32_t i = 0; i < polygon.m_count; ++i) {
    const float alignment = b2Dot(normal, polygon.m_normals[i]);
    edge = alignment < least ? i : edge;
    least = b2Min(alignment, least);
  }
  const auto endAt = [&](int32_t corner) {
    return b2ClipVertex{b2Mul(place, polygon.m_vertices[corner]),
                        {{static_cast<uint8_t>(face), static_cast<uint8_t>(corner), b2ContactFeature::e_face,
                          b2ContactFeature::e_vertex}}};
  };
  return {endAt(edge), endAt(cornerAfter(polygon, edge))};
}

}  // namespace
}  // namespace orrery::wide

// NOLINTNEXTLINE(readability-identifier-naming): the name is Box2D's
void b2CollidePolygons(b2Manifold* manifold, const b2PolygonShape* polygonA, const b2Transform& xfA,
                       const b2PolygonShape* polygonB, const b2Transform& xfB) {
  using namespace orrery::wide;
  manifold->pointCount = 0;
  const float skin = polygonA->m_radius + polygonB->m_radius;
  const Face ofA = findBestFace(*polygonA, *polygonB, b2MulT(xfB, xfA));
  if (ofA.separation > skin) return;
  const Face ofB = findBestFace(*polygonB, *polygonA, b2MulT(xfA, xfB));
  if (ofB.separation > skin) return;

  // The other polygon's nearest edge is clipped to the width of the better face.
  const bool isB = ofB.separation > ofA.separation + 0.1F * b2_linearSlop;
  const b2PolygonShape& own = isB ? *polygonB : *polygonA;
  const b2Transform& place = isB ? xfB : xfA;
  const b2Transform& otherPlace = isB ? xfA : xfB;
  const int32_t face = isB ? ofB.index : ofA.index;
  const int32_t next = cornerAfter(own, face);
  const b2Vec2 normal = b2Mul(place.q, own.m_normals[face]);
  const b2Vec2 tangent = b2Cross(1, normal);
  const b2Vec2 from = b2Mul(place, own.m_vertices[face]);
  const b2Vec2 to = b2Mul(place, own.m_vertices[next]);
  auto ends = findIncidentEdge(isB ? *polygonA : *polygonB, otherPlace, face, b2MulT(otherPlace.q, normal));
  std::array<b2ClipVertex, 2> clipped;
  if (b2ClipSegmentToLine(clipped.data(), ends.data(), -tangent, skin - b2Dot(tangent, from), face) < 2 ||
      b2ClipSegmentToLine(ends.data(), clipped.data(), tangent, skin + b2Dot(tangent, to), next) < 2)
    return;

  manifold->type = isB ? b2Manifold::e_faceB : b2Manifold::e_faceA;
  manifold->localNormal = own.m_normals[face];
  manifold->localPoint = 0.5F * (own.m_vertices[face] + own.m_vertices[next]);
  for (const b2ClipVertex& end : ends) {
    if (b2Dot(normal, end.v) - b2Dot(normal, from) > skin) continue;
    b2ManifoldPoint& point = manifold->points[manifold->pointCount++];
    point.localPoint = b2MulT(otherPlace, end.v);
    const b2ContactFeature id = end.id.cf;
    point.id.cf = isB ? b2ContactFeature{id.indexB, id.indexA, id.typeB, id.typeA} : id;
  }
}
