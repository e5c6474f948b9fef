#include <box2d/box2d.h>
#include <dynamics/b2_contact_solver.h>

#include "modules/physics/solver/contact_batches.h"
#include "modules/physics/solver/wide_math.h"

namespace orrery {
namespace wide {
namespace {

/// A contact as a face of body A, or the centre of its circle, against points of body B. Each is in its
/// body's space, from the centre of mass.
struct ContactGeometry {
  int32_t indexA, indexB;
  float inverseMassA, inverseMassB, inverseInertiaA, inverseInertiaB;
  b2Vec2 facePoint;
  /// Zero between two circles.
  b2Vec2 faceNormal;
  std::array<b2Vec2, 2> points;
  float radii;
  int32_t pointCount;
};

ContactGeometry geometryOf(const b2ContactVelocityConstraint& constraint, const b2ContactSolver& contacts) {
  const b2Contact& contact = *contacts.m_contacts[constraint.contactIndex];
  const b2Manifold& manifold = *contact.GetManifold();
  const b2Fixture* a = contact.GetFixtureA();
  const b2Fixture* b = contact.GetFixtureB();
  ContactGeometry geometry{constraint.indexA,
                           constraint.indexB,
                           constraint.invMassA,
                           constraint.invMassB,
                           constraint.invIA,
                           constraint.invIB,
                           {},
                           {},
                           {},
                           a->GetShape()->m_radius + b->GetShape()->m_radius,
                           manifold.pointCount};
  if (manifold.type == b2Manifold::e_faceB) {
    std::swap(a, b);
    std::swap(geometry.indexA, geometry.indexB);
    std::swap(geometry.inverseMassA, geometry.inverseMassB);
    std::swap(geometry.inverseInertiaA, geometry.inverseInertiaB);
  }
  geometry.facePoint = manifold.localPoint - a->GetBody()->GetLocalCenter();
  geometry.faceNormal = manifold.type == b2Manifold::e_circles ? b2Vec2_zero : manifold.localNormal;
  for (int32_t i = 0; i < 2; ++i)
    geometry.points[i] =
        manifold.points[std::min(i, manifold.pointCount - 1)].localPoint - b->GetBody()->GetLocalCenter();
  return geometry;
}

struct PositionBatch {
  BatchSide a;
  BatchSide b;
  WideVec2 facePoint;
  WideVec2 faceNormal;
  std::array<WideVec2, 2> points;
  F32 radii;
  /// Box2D gives two points that are very close one velocity constraint, so lanes may differ in this.
  F32 pointCount;
};

PositionBatch positionBatchOf(const ContactBatch& batch, const b2ContactSolver& contacts) {
  using Geometry = ContactGeometry;
  std::array<Geometry, simd::lanes> lanes;
  for (int lane = 0; lane < simd::lanes; ++lane) lanes[lane] = geometryOf(*batch[lane], contacts);
  const auto each = [&](auto read) { return gather(lanes, read); };
  return {{each(&Geometry::indexA), each(&Geometry::inverseMassA), each(&Geometry::inverseInertiaA)},
          {each(&Geometry::indexB), each(&Geometry::inverseMassB), each(&Geometry::inverseInertiaB)},
          each(&Geometry::facePoint),
          each(&Geometry::faceNormal),
          {each([](auto& one) { return one.points[0]; }), each([](auto& one) { return one.points[1]; })},
          each(&Geometry::radii),
          each([](auto& one) { return static_cast<float>(one.pointCount); })};
}

/// With the angle as a cosine and a sine, so that no iteration has to work those out.
struct BodyPlace {
  b2Vec2 center;
  b2Vec2 turn;
};

struct WidePlace {
  WideVec2 center;
  WideVec2 turn;

  void push(const BatchSide& side, WideVec2 normal, F32 lever, F32 impulse) {
    center = center + normal * (side.inverseMass * impulse);
    // A small angle's half is near enough its tangent, which gives a rotation with no trigonometry.
    const F32 half = side.inverseInertia * lever * impulse * 0.5F;
    turn = rotated(turn, WideVec2{1 - half * half, 2 * half} * (1 / (1 + half * half)));
  }
};

/// Gives whether any of its contacts was too deep.
bool solvePosition(const PositionBatch& batch, std::span<BodyPlace> places) {
  const auto load = [&](const BatchSide& side) {
    return WidePlace{gather(side.index, [&](int32_t index) { return places[index].center; }),
                     gather(side.index, [&](int32_t index) { return places[index].turn; })};
  };
  WidePlace a = load(batch.a);
  WidePlace b = load(batch.b);
  const simd::I32 areCircles = dot(batch.faceNormal, batch.faceNormal) == 0;
  simd::I32 isTooDeep{};
  for (size_t i = 0; i < 2; ++i) {
    const simd::I32 hasPoint = batch.pointCount > static_cast<float>(i);
    if (!simd::any(simd::as<simd::U32>(hasPoint))) break;
    const WideVec2 toFace = rotated(batch.facePoint, a.turn);
    const WideVec2 toPoint = rotated(batch.points[i], b.turn);
    const WideVec2 apart = b.center - a.center + (toPoint - toFace);
    WideVec2 normal = rotated(batch.faceNormal, a.turn);
    if (simd::any(simd::as<simd::U32>(areCircles))) {
      const F32 distance = simd::max(simd::sqrt(dot(apart, apart)), simd::splat(b2_epsilon));
      normal = select(areCircles, apart * (1 / distance), normal);
    }
    const F32 separation = hasPoint ? dot(apart, normal) - batch.radii : F32{};
    isTooDeep |= separation < -3 * b2_linearSlop;

    const F32 leverA = cross(toFace + apart, normal);
    const F32 leverB = cross(toPoint, normal);
    const F32 yield = batch.a.inverseMass + batch.b.inverseMass + batch.a.inverseInertia * leverA * leverA +
                      batch.b.inverseInertia * leverB * leverB;
    const F32 correction =
        simd::clamp(-b2_baumgarte * (separation + b2_linearSlop), F32{}, simd::splat(b2_maxLinearCorrection));
    const F32 impulse = yield > 0 ? correction / yield : F32{};
    a.push(batch.a, normal, leverA, -impulse);
    b.push(batch.b, normal, leverB, impulse);
  }

#pragma GCC unroll 4
  for (int lane = 0; lane < simd::lanes; ++lane) {
    places[batch.a.index[lane]] = {{a.center.x[lane], a.center.y[lane]}, {a.turn.x[lane], a.turn.y[lane]}};
    places[batch.b.index[lane]] = {{b.center.x[lane], b.center.y[lane]}, {b.turn.x[lane], b.turn.y[lane]}};
  }
  return simd::any(simd::as<simd::U32>(isTooDeep));
}

}  // namespace
}  // namespace wide

bool solveBatchedPositions(std::span<const ContactBatch> batches, b2ContactSolver& contacts,
                           size_t bodyCount) {
  std::vector<wide::PositionBatch> prepared;
  prepared.reserve(batches.size());
  for (const ContactBatch& batch : batches) prepared.push_back(wide::positionBatchOf(batch, contacts));
  const std::span positions(contacts.m_positions, bodyCount);
  std::vector<wide::BodyPlace> places(bodyCount);
  for (size_t i = 0; i < bodyCount; ++i)
    places[i] = {positions[i].c, {std::cos(positions[i].a), std::sin(positions[i].a)}};
  const std::vector<wide::BodyPlace> before = places;

  bool isTooDeep = true;
  for (int i = 0; i < contacts.m_step.positionIterations && isTooDeep; ++i) {
    isTooDeep = false;
    for (const wide::PositionBatch& batch : prepared) isTooDeep |= wide::solvePosition(batch, places);
  }
  for (size_t i = 0; i < bodyCount; ++i) {
    positions[i].c = places[i].center;
    positions[i].a +=
        std::atan2(b2Cross(before[i].turn, places[i].turn), b2Dot(before[i].turn, places[i].turn));
  }
  return !isTooDeep;
}

}  // namespace orrery
