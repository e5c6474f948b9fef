#include "modules/physics/solver/tunnelling.h"

#include <box2d/box2d.h>

namespace orrery {
namespace {

/// In pixels a step. Nothing slower is looked at.
constexpr float shortestSweep = 1;

float thicknessOf(b2Fixture& fixture) {
  if (fixture.GetType() != b2Shape::e_polygon) return 2 * fixture.GetShape()->m_radius;
  const auto& polygon = *static_cast<const b2PolygonShape*>(fixture.GetShape());
  float thinnest = b2_maxFloat;
  for (int i = 0; i < polygon.m_count; ++i) {
    float depth = 0;
    for (int j = 0; j < polygon.m_count; ++j)
      depth = b2Max(depth, b2Dot(polygon.m_normals[i], polygon.m_vertices[i] - polygon.m_vertices[j]));
    thinnest = b2Min(thinnest, depth);
  }
  return thinnest;
}

}  // namespace

void preventTunnelling(b2Fixture& a, b2Fixture& b, float seconds) {
  b2Body& first = *a.GetBody();
  b2Body& second = *b.GetBody();
  if (first.GetType() != b2_dynamicBody || second.GetType() != b2_dynamicBody) return;
  const float stride = (first.GetLinearVelocity() - second.GetLinearVelocity()).Length() * seconds;
  if (stride < shortestSweep || 2 * stride < thicknessOf(a) + thicknessOf(b)) return;
  const bool isFirst = first.GetLinearVelocity().LengthSquared() > second.GetLinearVelocity().LengthSquared();
  (isFirst ? first : second).SetBullet(true);
}

void preventTunnelling(b2Body& body, float seconds) {
  if (body.GetType() != b2_dynamicBody || body.GetLinearVelocity().Length() * seconds < shortestSweep) return;
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr && !body.IsBullet(); edge = edge->next) {
    if (!edge->contact->IsTouching())
      preventTunnelling(*edge->contact->GetFixtureA(), *edge->contact->GetFixtureB(), seconds);
  }
}

}  // namespace orrery
