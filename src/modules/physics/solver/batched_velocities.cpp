#include <box2d/box2d.h>
#include <dynamics/b2_contact_solver.h>

#include <utility>

#include "modules/physics/solver/contact_batches.h"
#include "modules/physics/solver/wide_math.h"

namespace orrery {
namespace wide {
namespace {

struct WideVelocity {
  WideVec2 linear;
  F32 spin;
};

struct VelocityPoint {
  /// From each body's centre to the point, across the normal and across the tangent.
  F32 normalLeverA, normalLeverB, tangentLeverA, tangentLeverB;
  F32 normalMass, tangentMass, bias;
  F32 normalImpulse, tangentImpulse;
};

struct VelocityBatch {
  BatchSide a;
  BatchSide b;
  WideVec2 normal;
  F32 friction;
  /// The columns of the matrix that couples two points, and of its inverse.
  std::array<WideVec2, 2> coupling;
  std::array<WideVec2, 2> blockMass;
  std::array<VelocityPoint, 2> points;
  int32_t pointCount;
};

WideVec2 tangentOf(WideVec2 normal) { return {normal.y, -normal.x}; }

VelocityBatch velocityBatchOf(const ContactBatch& contacts) {
  using Constraint = b2ContactVelocityConstraint;
  const auto each = [&](auto read) { return gather(contacts, read); };
  const WideVec2 normal = each(&Constraint::normal);
  const auto pointAt = [&](int32_t index) -> VelocityPoint {
    using Point = b2VelocityConstraintPoint;
    const auto field = [&](auto member) {
      return each([&](auto* one) { return one->points[index].*member; });
    };
    const WideVec2 leverA = field(&Point::rA);
    const WideVec2 leverB = field(&Point::rB);
    return {cross(leverA, normal),
            cross(leverB, normal),
            cross(leverA, tangentOf(normal)),
            cross(leverB, tangentOf(normal)),
            field(&Point::normalMass),
            field(&Point::tangentMass),
            field(&Point::velocityBias),
            field(&Point::normalImpulse),
            field(&Point::tangentImpulse)};
  };
  const auto columnsOf = [&](b2Mat22 Constraint::* matrix) {
    return std::array{each([&](auto* one) { return (one->*matrix).ex; }),
                      each([&](auto* one) { return (one->*matrix).ey; })};
  };
  const int32_t pointCount = contacts[0]->pointCount;
  return {{each(&Constraint::indexA), each(&Constraint::invMassA), each(&Constraint::invIA)},
          {each(&Constraint::indexB), each(&Constraint::invMassB), each(&Constraint::invIB)},
          normal,
          each(&Constraint::friction),
          columnsOf(&Constraint::K),
          columnsOf(&Constraint::normalMass),
          {pointAt(0), pointCount == 2 ? pointAt(1) : VelocityPoint{}},
          pointCount};
}

/// Calls `visit` with each point of each contact, the same point of its batch, and its lane there.
template <class Visit>
void forEachLane(std::span<const ContactBatch> contacts, std::span<VelocityBatch> batches, Visit visit) {
  for (size_t i = 0; i < batches.size(); ++i) {
    for (int32_t point = 0; point < batches[i].pointCount; ++point) {
      for (int lane = 0; lane < simd::lanes; ++lane)
        visit(contacts[i][lane]->points[point], batches[i].points[point], lane);
    }
  }
}

/// The impulses at two points which leave neither pulling nor closing. `speeds` are those of parting.
WideVec2 solveBlock(const VelocityBatch& batch, WideVec2 speeds) {
  const auto& [first, second] = batch.points;
  const WideVec2 before{first.normalImpulse, second.normalImpulse};
  const WideVec2 unpushed = speeds - (batch.coupling[0] * before.x + batch.coupling[1] * before.y);
  const WideVec2 alone{-first.normalMass * unpushed.x, -second.normalMass * unpushed.y};
  const WideVec2 both = WideVec2{} - (batch.blockMass[0] * unpushed.x + batch.blockMass[1] * unpushed.y);
  // Neither point pushes, or one does, or both do. The last that fits is taken.
  WideVec2 after = select((unpushed.x >= 0) & (unpushed.y >= 0), WideVec2{}, before);
  after = select((alone.y >= 0) & (batch.coupling[1].x * alone.y + unpushed.x >= 0), {F32{}, alone.y}, after);
  after = select((alone.x >= 0) & (batch.coupling[0].y * alone.x + unpushed.y >= 0), {alone.x, F32{}}, after);
  return select((both.x >= 0) & (both.y >= 0), both, after);
}

void solveVelocity(VelocityBatch& batch, b2Velocity* velocities) {
  const auto load = [&](const BatchSide& side) {
    return WideVelocity{gather(side.index, [&](int32_t index) { return velocities[index].v; }),
                        gather(side.index, [&](int32_t index) { return velocities[index].w; })};
  };
  WideVelocity a = load(batch.a);
  WideVelocity b = load(batch.b);
  const auto speedAlong = [&](WideVec2 direction, F32 leverA, F32 leverB) {
    return dot(b.linear - a.linear, direction) + (b.spin * leverB - a.spin * leverA);
  };
  const auto push = [&](WideVec2 direction, F32 leverA, F32 leverB, F32 impulse) {
    a.linear = a.linear - direction * batch.a.inverseMass * impulse;
    a.spin -= batch.a.inverseInertia * leverA * impulse;
    b.linear = b.linear + direction * batch.b.inverseMass * impulse;
    b.spin += batch.b.inverseInertia * leverB * impulse;
  };

  const WideVec2 tangent = tangentOf(batch.normal);
  for (VelocityPoint& point : std::span(batch.points).first(batch.pointCount)) {
    const F32 grip = batch.friction * point.normalImpulse;
    const F32 slip = speedAlong(tangent, point.tangentLeverA, point.tangentLeverB);
    const F32 total = simd::clamp(point.tangentImpulse - point.tangentMass * slip, -grip, grip);
    push(tangent, point.tangentLeverA, point.tangentLeverB,
         total - std::exchange(point.tangentImpulse, total));
  }

  const auto parting = [&](const VelocityPoint& point) {
    return speedAlong(batch.normal, point.normalLeverA, point.normalLeverB) - point.bias;
  };
  const auto press = [&](VelocityPoint& point, F32 total) {
    push(batch.normal, point.normalLeverA, point.normalLeverB,
         total - std::exchange(point.normalImpulse, total));
  };
  auto& [first, second] = batch.points;
  if (batch.pointCount == 1) {
    press(first, simd::max(F32{}, first.normalImpulse - first.normalMass * parting(first)));
  } else {
    const WideVec2 totals = solveBlock(batch, {parting(first), parting(second)});
    press(first, totals.x);
    press(second, totals.y);
  }

#pragma GCC unroll 4
  for (int lane = 0; lane < simd::lanes; ++lane) {
    velocities[batch.a.index[lane]] = {{a.linear.x[lane], a.linear.y[lane]}, a.spin[lane]};
    velocities[batch.b.index[lane]] = {{b.linear.x[lane], b.linear.y[lane]}, b.spin[lane]};
  }
}

}  // namespace
}  // namespace wide

void solveBatchedVelocities(std::span<const ContactBatch> batches, b2ContactSolver& contacts,
                            std::span<const Support> stacks) {
  std::vector<wide::VelocityBatch> prepared;
  prepared.reserve(batches.size());
  for (const ContactBatch& batch : batches) prepared.push_back(wide::velocityBatchOf(batch));
  const auto storeImpulses = [&] {
    wide::forEachLane(batches, prepared,
                      [](b2VelocityConstraintPoint& own, const wide::VelocityPoint& point, int lane) {
                        own.normalImpulse = point.normalImpulse[lane];
                        own.tangentImpulse = point.tangentImpulse[lane];
                      });
  };
  const int iterations = contacts.m_step.velocityIterations;
  for (int i = 0; i < iterations; ++i) {
    if (i == iterations / 2 && !stacks.empty()) {
      storeImpulses();
      solveStacks(stacks, contacts);
      wide::forEachLane(batches, prepared,
                        [](const b2VelocityConstraintPoint& own, wide::VelocityPoint& point, int lane) {
                          point.normalImpulse[lane] = own.normalImpulse;
                          point.tangentImpulse[lane] = own.tangentImpulse;
                        });
    }
    for (wide::VelocityBatch& batch : prepared) wide::solveVelocity(batch, contacts.m_velocities);
  }
  storeImpulses();
}

}  // namespace orrery
