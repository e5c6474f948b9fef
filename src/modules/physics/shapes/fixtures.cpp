#include "modules/physics/shapes/fixtures.h"

#include <box2d/box2d.h>

#include "modules/physics/contacts/contact_tracker.h"
#include "modules/physics/solver/broad_phase.h"
#include "modules/physics/space.h"

namespace orrery {
namespace {

// Box2D wraps polygons and edges in a skin of two slops, and lets shapes at rest overlap by one. With every
// surface half a slop further out than it was asked to be, shapes rest exactly against each other.
constexpr double outset = 0.5 * b2_linearSlop;
constexpr double inset = b2_polygonRadius - outset;

b2Fixture* createFixture(BodyPart& part, const b2Shape& shape, bool oneWay = false) {
  b2FixtureDef definition;
  definition.shape = &shape;
  definition.friction = static_cast<float>(part.surface.friction);
  definition.restitution = static_cast<float>(part.surface.restitution);
  definition.userData = {&part, partyOf(part), oneWay || part.surface.oneWay};
  Filter filter = part.surface.filter;
  filter.isPassive = !part.rigid->is(RigidKind::dynamic);
  setNextFilter(*part.rigid->body->GetWorld(), filter);
  return part.rigid->body->CreateFixture(&definition);
}

/// A corner, moved inwards from both of its sides.
Vec2 insetCorner(Vec2 corner, Vec2 normal, Vec2 otherNormal) {
  const double openness = 1 + dot(normal, otherNormal);
  return corner - (openness > 0.1 ? (normal + otherNormal) / openness : normal) * inset;
}

b2Fixture* createEdge(BodyPart& part, const Edge& edge) {
  const Vec2 normal = edgeNormal(edge.from, edge.to);
  const bool hasRoom = length(edge.to - edge.from) > 10 * inset;
  const Vec2 from = insetCorner(edge.from, normal, hasRoom ? edgeNormal(edge.previous, edge.from) : normal);
  const Vec2 to = insetCorner(edge.to, normal, hasRoom ? edgeNormal(edge.to, edge.next) : normal);
  b2EdgeShape shape;
  shape.SetOneSided(toBox2d(from + (edge.previous - edge.from)), toBox2d(from), toBox2d(to),
                    toBox2d(to + (edge.next - edge.to)));
  return createFixture(part, shape, edge.oneWay);
}

/// Fills the shape in directly, since `b2PolygonShape::Set` asserts on slivers and refuses a segment.
void createPolygon(BodyPart& part, const Convex& polygon) {
  const size_t count = polygon.count;
  const auto normalAt = [&](size_t i) { return edgeNormal(polygon.points[i], polygon.after(i)); };
  Convex core = polygon;
  for (size_t i = 0; i < count; ++i)
    core.points[i] = insetCorner(polygon.points[i], normalAt(i), normalAt((i + count - 1) % count));
  bool hasRoom = count > 2;
  for (size_t i = 0; i < count; ++i)
    hasRoom &= dot(edgeNormal(core.points[i], core.after(i)), normalAt(i)) > 0.9999;
  if (!hasRoom) core = polygon;

  b2PolygonShape shape;
  Vec2 sum;
  for (size_t i = 0; i < count; ++i) {
    shape.m_vertices[i] = toBox2d(core.points[i]);
    shape.m_normals[i] = toBox2d(normalAt(i));
    sum += core.points[i];
  }
  shape.m_count = static_cast<int32_t>(count);
  shape.m_centroid = toBox2d(sum / static_cast<double>(count));
  part.fixtures.push_back(createFixture(part, shape));
}

void createRound(BodyPart& part, const Convex& piece) {
  for (const Vec2 center : piece.corners()) {
    b2CircleShape shape;
    shape.m_p = toBox2d(center);
    shape.m_radius = static_cast<float>(piece.radius + outset);
    part.fixtures.push_back(createFixture(part, shape));
  }
  if (piece.count == 1) return;
  const Vec2 a = piece.points[0];
  const Vec2 b = piece.points[1];
  const Vec2 side = edgeNormal(a, b) * piece.radius;
  createPolygon(part, Convex::of({a + side, b + side, b - side, a - side}));
}

}  // namespace

void createFixtures(BodyPart& part) {
  if (part.surface.sensor || part.pieces.empty()) return;
  const CollisionShape& collisionShape = part.collisionShape;
  const bool closed = collisionShape.shape == ColliderShape::polygon;
  // A loop has no seams to catch on, but Box2D's edges pass through each other: a dynamic body needs pieces.
  if (collisionShape.hasPoints() && (!closed || part.pieces.size() > 1) &&
      !part.rigid->is(RigidKind::dynamic)) {
    std::vector<Edge> edges;
    appendLoop(placedPath(collisionShape.points, closed, collisionShape.place), closed, false, edges);
    for (const Edge& edge : edges) part.fixtures.push_back(createEdge(part, edge));
    return;
  }
  for (const Convex& piece : part.pieces) (piece.radius > 0 ? createRound : createPolygon)(part, piece);
}

void refreshChunks(BodyPart& part) {
  if (!std::exchange(part.tiles->hasStaleChunks, false)) return;
  const std::vector<Tiles::Neighbour> neighbours = part.rigid->space->joinTiles(part);
  for (auto& [key, chunk] : part.tiles->chunks) {
    if (!chunk.isStale) continue;
    Tiles::Chunk old =
        std::exchange(chunk, {.isStale = false, .edges = part.tiles->edgesOf(key, neighbours)});
    for (const Edge& edge : chunk.edges) {
      const auto same = std::ranges::find(old.edges, edge);
      b2Fixture* kept =
          same != old.edges.end() ? std::exchange(old.fixtures[same - old.edges.begin()], nullptr) : nullptr;
      chunk.fixtures.push_back(kept != nullptr ? kept : createEdge(part, edge));
    }
    for (b2Fixture* fixture : old.fixtures) {
      if (fixture != nullptr) part.rigid->body->DestroyFixture(fixture);
    }
  }
}

}  // namespace orrery
