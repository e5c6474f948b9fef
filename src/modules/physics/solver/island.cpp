// Takes the place of Box2D's b2_island.cpp. An island is a group of bodies that touch or are joined, and
// Box2D finds them and hands each to this. A small one with no joints and no tall stack is solved just as
// Box2D would.

#include <box2d/box2d.h>
#include <dynamics/b2_contact_solver.h>
#include <dynamics/b2_island.h>

#include <optional>

#include "modules/physics/shapes/fixtures.h"
#include "modules/physics/solver/box2d_internals.h"
#include "modules/physics/solver/contact_batches.h"
#include "modules/physics/solver/stacks.h"
#include "modules/physics/solver/substeps.h"

namespace orrery {
namespace {

template <class T>
T* allocate(b2StackAllocator& allocator, int32_t count) {
  return static_cast<T*>(allocator.Allocate(count * static_cast<int32_t>(sizeof(T))));  // NOLINT(*-sizeof-*)
}

b2ContactSolverDef contactsOf(const b2Island& island, const b2TimeStep& step) {
  return {step,
          island.m_contacts,
          island.m_contactCount,
          island.m_positions,
          island.m_velocities,
          island.m_allocator};
}

void solveWhole(b2Island& island, b2ContactSolver& contacts, std::span<const Support> stacks = {},
                std::span<const ContactBatch> batches = {}) {
  if (batches.empty())
    solveVelocities(contacts, {}, stacks, contacts.m_step.velocityIterations);
  else
    solveBatchedVelocities(batches, contacts, stacks);
  for (int32_t i = 0; i < island.m_bodyCount; ++i) {
    island.m_positions[i].c += contacts.m_step.dt * island.m_velocities[i].v;
    island.m_positions[i].a += contacts.m_step.dt * island.m_velocities[i].w;
  }
}

/// Gives whether no overlap that matters is left, and all joints hold.
bool solvePositions(b2ContactSolver& contacts, Substeps* joints) {
  for (int32_t i = 0; i < contacts.m_step.positionIterations; ++i) {
    bool isInPlace = contacts.SolvePositionConstraints();
    if (joints != nullptr) isInPlace &= joints->correctJoints();
    if (isInPlace) return true;
  }
  return false;
}

/// Sizes, masses and speeds that are each in range can still overflow 32 bits together. The island then stops
/// where it was, and forgets the impulses that did it.
void undoOverflow(b2Island& island, b2ContactSolver& contacts) {
  float sum = 0;
  for (int32_t i = 0; i < island.m_bodyCount; ++i) {
    const auto& [center, angle] = island.m_positions[i];
    const auto& [velocity, spin] = island.m_velocities[i];
    sum += center.LengthSquared() + angle * angle + velocity.LengthSquared() + spin * spin;
  }
  if (std::isfinite(sum)) return;
  for (int32_t i = 0; i < island.m_bodyCount; ++i) {
    b2Body& body = *island.m_bodies[i];
    island.m_positions[i] = {sweepOf(body).c, sweepOf(body).a};
    island.m_velocities[i] = {b2Vec2_zero, 0};
  }
  for (auto& contact : std::span(contacts.m_velocityConstraints, contacts.m_count)) {
    for (auto& point : contact.points) point.normalImpulse = point.tangentImpulse = 0;
  }
  contacts.StoreImpulses();
  for (b2Joint* joint : std::span(island.m_joints, island.m_jointCount))
    joint->GetUserData().state->memory = {};
}

/// However slowly it goes, nothing will stop it: it coasts or falls freely, or a motor turns it.
bool keepsMoving(const b2Island& island) {
  for (b2Joint* joint : std::span(island.m_joints, island.m_jointCount)) {
    if (joint->GetUserData().state->isDriving) return true;
  }
  if (island.m_bodyCount > 1) return false;
  const b2Body& body = *island.m_bodies[0];
  const bool falls = body.GetGravityScale() != 0 && body.GetWorld()->GetGravity() != b2Vec2_zero;
  return (body.GetLinearVelocity() != b2Vec2_zero && (body.GetLinearDamping() == 0 || falls)) ||
         (body.GetAngularVelocity() != 0 && body.GetAngularDamping() == 0);
}

}  // namespace
}  // namespace orrery

// NOLINTBEGIN(readability-identifier-naming): the names are Box2D's

b2Island::b2Island(int32 bodyCapacity, int32 contactCapacity, int32 jointCapacity,
                   b2StackAllocator* allocator, b2ContactListener* listener)
    : m_allocator(allocator),
      m_listener(listener),
      m_bodies(orrery::allocate<b2Body*>(*allocator, bodyCapacity)),
      m_contacts(orrery::allocate<b2Contact*>(*allocator, contactCapacity)),
      m_joints(orrery::allocate<b2Joint*>(*allocator, jointCapacity)),
      m_positions(orrery::allocate<b2Position>(*allocator, bodyCapacity)),
      m_velocities(orrery::allocate<b2Velocity>(*allocator, bodyCapacity)),
      m_bodyCount(0),
      m_jointCount(0),
      m_contactCount(0),
      m_bodyCapacity(bodyCapacity),
      m_contactCapacity(contactCapacity),
      m_jointCapacity(jointCapacity) {}

b2Island::~b2Island() {
  m_allocator->Free(m_velocities);
  m_allocator->Free(m_positions);
  m_allocator->Free(static_cast<void*>(m_joints));
  m_allocator->Free(static_cast<void*>(m_contacts));
  m_allocator->Free(static_cast<void*>(m_bodies));
}

void b2Island::Solve(b2Profile* profile, const b2TimeStep& step, const b2Vec2& gravity, bool /*allowSleep*/) {
  *profile = {};
  const std::span<b2Body*> bodies(m_bodies, m_bodyCount);
  for (int32 i = 0; i < m_bodyCount; ++i) {
    b2Body& body = *m_bodies[i];
    body.m_sweep.c0 = body.m_sweep.c;
    body.m_sweep.a0 = body.m_sweep.a;
    m_positions[i] = {body.m_sweep.c, body.m_sweep.a};
    auto& [velocity, spin] = m_velocities[i] = {body.m_linearVelocity, body.m_angularVelocity};
    if (body.m_type != b2_dynamicBody) continue;
    velocity += step.dt * body.m_invMass * (body.m_gravityScale * body.m_mass * gravity);
    velocity *= 1 / (1 + step.dt * body.m_linearDamping);
    spin *= 1 / (1 + step.dt * body.m_angularDamping);
  }

  b2ContactSolverDef definition = orrery::contactsOf(*this, step);
  b2ContactSolver contacts(&definition);
  contacts.InitializeVelocityConstraints();
  const auto stacks = orrery::findTallStacks(bodies, contacts, orrery::fromBox2d(gravity));
  std::optional<orrery::Substeps> substeps;
  std::vector<orrery::ContactBatch> batches;
  if (m_jointCount > 0 || orrery::isBonded(bodies, contacts, stacks)) {
    substeps.emplace(bodies, std::span(m_joints, m_jointCount), contacts, orrery::fromBox2d(gravity));
    substeps->run(stacks);
  } else {
    if (m_contactCount >= orrery::fewestBatchedContacts)
      batches = orrery::batchContacts(contacts, bodies.size());
    contacts.WarmStart();
    orrery::solveWhole(*this, contacts, stacks, batches);
    contacts.StoreImpulses();
  }

  if (!stacks.empty()) orrery::liftStacks(stacks, contacts);
  const bool isInPlace = batches.empty()
                             ? orrery::solvePositions(contacts, m_jointCount > 0 ? &*substeps : nullptr)
                             : orrery::solveBatchedPositions(batches, contacts, bodies.size());
  orrery::undoOverflow(*this, contacts);

  float stillFor = b2_maxFloat;
  for (int32 i = 0; i < m_bodyCount; ++i) {
    b2Body& body = *m_bodies[i];
    if (body.m_type == b2_staticBody) continue;
    body.m_sweep.c = m_positions[i].c;
    body.m_sweep.a = m_positions[i].a;
    body.m_linearVelocity = m_velocities[i].v;
    body.m_angularVelocity = m_velocities[i].w;
    body.SynchronizeTransform();
    const bool isSlow =
        std::abs(body.m_angularVelocity) <= b2_angularSleepTolerance &&
        body.m_linearVelocity.LengthSquared() <= b2_linearSleepTolerance * b2_linearSleepTolerance;
    body.m_sleepTime = isSlow ? body.m_sleepTime + step.dt : 0;
    stillFor = std::min(stillFor, body.m_sleepTime);
  }
  Report(contacts.m_velocityConstraints);
  if (stillFor < b2_timeToSleep || !isInPlace || orrery::keepsMoving(*this)) return;
  for (b2Body* body : bodies) body->SetAwake(false);
}

/// From a time of impact to the end of the step. It has no joints, and its impulses are not kept.
void b2Island::SolveTOI(const b2TimeStep& subStep, int32 toiIndexA, int32 toiIndexB) {
  for (int32 i = 0; i < m_bodyCount; ++i) {
    const b2Body& body = *m_bodies[i];
    m_positions[i] = {body.m_sweep.c, body.m_sweep.a};
    m_velocities[i] = {body.m_linearVelocity, body.m_angularVelocity};
  }
  b2ContactSolverDef definition = orrery::contactsOf(*this, subStep);
  b2ContactSolver contacts(&definition);
  for (int32 i = 0; i < subStep.positionIterations; ++i) {
    if (contacts.SolveTOIPositionConstraints(toiIndexA, toiIndexB)) break;
  }
  orrery::undoOverflow(*this, contacts);
  for (const int32 index : {toiIndexA, toiIndexB}) {
    m_bodies[index]->m_sweep.c0 = m_positions[index].c;
    m_bodies[index]->m_sweep.a0 = m_positions[index].a;
    if (m_bodies[index]->m_type != b2_dynamicBody) continue;
    for (b2JointEdge* edge = m_bodies[index]->m_jointList; edge != nullptr; edge = edge->next)
      edge->joint->GetUserData().state->memory.wasStruck = true;
  }
  contacts.InitializeVelocityConstraints();
  orrery::solveWhole(*this, contacts);
  orrery::undoOverflow(*this, contacts);
  for (int32 i = 0; i < m_bodyCount; ++i) {
    b2Body& body = *m_bodies[i];
    body.m_sweep.c = m_positions[i].c;
    body.m_sweep.a = m_positions[i].a;
    body.m_linearVelocity = m_velocities[i].v;
    body.m_angularVelocity = m_velocities[i].w;
    body.SynchronizeTransform();
  }
  Report(contacts.m_velocityConstraints);
}

// NOLINTNEXTLINE(readability-make-member-function-const): Box2D declares it
void b2Island::Report(const b2ContactVelocityConstraint* constraints) {
  for (int32 i = 0; i < m_contactCount; ++i) {
    b2ContactImpulse impulse;
    impulse.count = constraints[i].pointCount;
    for (int32 j = 0; j < impulse.count; ++j) {
      impulse.normalImpulses[j] = constraints[i].points[j].normalImpulse;
      impulse.tangentImpulses[j] = constraints[i].points[j].tangentImpulse;
    }
    m_listener->PostSolve(m_contacts[i], &impulse);
  }
}

// NOLINTEND(readability-identifier-naming)
