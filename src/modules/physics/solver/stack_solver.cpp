// A stack is a tree, so its contacts can be solved exactly in two passes: down, folding each body into the
// one that carries it, and up again. Which of them stick, slide or open is guessed, and the guess mended
// until the answer agrees with it: the primal-dual active set method.

#include <box2d/box2d.h>
#include <dynamics/b2_contact_solver.h>

#include "modules/physics/shapes/fixtures.h"
#include "modules/physics/solver/stacks.h"

namespace orrery {
namespace {

constexpr int maxStackGuesses = 8;
/// In pixels a step.
constexpr double furthestLift = 2;
/// A speed below this, in pixels per second, is rounding.
constexpr double negligible = 1e-4;

/// Along x, along y and turning; or one for each of a contact's rows.
using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

double inner(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Triple times(const Matrix& rows, const Triple& v) {
  return {inner(rows[0], v), inner(rows[1], v), inner(rows[2], v)};
}

void addScaled(Triple& sum, const Triple& v, double factor) {
  for (size_t i = 0; i < 3; ++i) sum[i] += v[i] * factor;
}

/// Adds each row times its factor.
void addRows(Triple& sum, const Matrix& rows, const Triple& factors, double sign = 1) {
  for (size_t i = 0; i < 3; ++i) addScaled(sum, rows[i], sign * factors[i]);
}

/// Of a symmetric matrix.
Matrix inverseOf(const Matrix& m) {
  const auto normalTo = [](const Triple& a, const Triple& b) {
    return Triple{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
  };
  Matrix inverse{normalTo(m[1], m[2]), normalTo(m[2], m[0]), normalTo(m[0], m[1])};
  const double scale = 1 / inner(m[0], inverse[0]);
  for (Triple& row : inverse) row = {row[0] * scale, row[1] * scale, row[2] * scale};
  return inverse;
}

struct StackBody {
  Triple inverseMass{};
  Triple velocity{};
  /// The same two, with what it carries folded in.
  Matrix foldedInverseMass{};
  Triple foldedVelocity{};
  /// What the pass upwards has given it so far.
  Triple received{};

  void push(const Triple& impulse) {
    for (size_t i = 0; i < 3; ++i) velocity[i] += inverseMass[i] * impulse[i];
  }
};

struct FacePoint {
  b2ContactVelocityConstraint* contact = nullptr;
  int32_t index = 0;

  [[nodiscard]] b2VelocityConstraintPoint& get() const { return contact->points[index]; }
};

template <class Visit>
void forEachPointOf(const Support& support, Visit visit) {
  for (b2ContactVelocityConstraint* contact : support.contacts) {
    for (int32_t i = 0; contact != nullptr && i < contact->pointCount; ++i) visit(FacePoint{contact, i});
  }
}

/// A support as three rows: the normal at each end of its face, and friction.
struct StackLink {
  static constexpr size_t friction = 2;

  const Support* support = nullptr;
  StackBody* upper = nullptr;
  StackBody* lower = nullptr;
  /// The second is none if the face is a point.
  std::array<FacePoint, 2> ends{};
  Matrix upperRows{};
  Matrix lowerRows{};
  Triple targets{};
  Triple impulses{};
  /// The row is taken to reach its target. If not, its impulse is at its bound.
  std::array<bool, 3> holds{};

  /// From the pass downwards: the change of impulses, less `response` times what the lower body receives.
  Triple change{};
  Matrix response{};

  [[nodiscard]] double grip() const {
    return ends[0].contact->friction * std::max(impulses[0] + impulses[1], 0.0);
  }
  [[nodiscard]] bool has(size_t row) const { return row == friction || ends[row].contact != nullptr; }

  void push(const Triple& by) {
    Triple onUpper{};
    Triple onLower{};
    addRows(onUpper, upperRows, by);
    addRows(onLower, lowerRows, by);
    upper->push(onUpper);
    lower->push(onLower);
    upper->received = onUpper;
    addScaled(lower->received, onLower, 1);
    addScaled(impulses, by, 1);
  }
};

StackLink linkOf(const Support& support, std::span<StackBody> bodies, const b2Velocity* velocities) {
  StackLink link{&support, &bodies[support.upper], &bodies[support.lower]};
  const b2ContactVelocityConstraint& first = *support.contacts[0];
  const auto load = [&](int32_t index, double inverseMass, double inverseInertia) {
    bodies[index] = {{inverseMass, inverseMass, inverseInertia},
                     {velocities[index].v.x, velocities[index].v.y, velocities[index].w}};
  };
  load(first.indexA, first.invMassA, first.invIA);
  load(first.indexB, first.invMassB, first.invIB);

  const auto placeOf = [&](FacePoint point) -> double {
    return b2Cross(point.contact->indexA == support.upper ? point.get().rA : point.get().rB, first.normal);
  };
  auto& [left, right] = link.ends;
  forEachPointOf(support, [&](FacePoint point) {
    if (left.contact == nullptr || placeOf(point) < placeOf(left)) left = point;
    if (right.contact == nullptr || placeOf(point) > placeOf(right)) right = point;
  });
  // To the bodies, an impulse between the ends is the same as a share of it at each.
  const double width = placeOf(right) - placeOf(left);
  forEachPointOf(support, [&](FacePoint point) {
    const double share = width > 0 ? (placeOf(point) - placeOf(left)) / width : 0;
    addScaled(link.impulses, {1 - share, share, 0}, point.get().normalImpulse);
    link.impulses[StackLink::friction] += point.get().tangentImpulse;
  });
  if (width == 0) right = {};

  const auto setRow = [&](size_t row, b2Vec2 direction, FacePoint point) {
    link.upperRows[row] = {-direction.x, -direction.y, -b2Cross(point.get().rA, direction)};
    link.lowerRows[row] = {direction.x, direction.y, b2Cross(point.get().rB, direction)};
    if (support.upper != point.contact->indexA) std::swap(link.upperRows[row], link.lowerRows[row]);
  };
  for (size_t i = 0; i < 2 && link.has(i); ++i) {
    setRow(i, link.ends[i].contact->normal, link.ends[i]);
    link.targets[i] = link.ends[i].get().velocityBias;
    link.holds[i] = true;
  }
  setRow(StackLink::friction, b2Cross(left.contact->normal, 1.0F), left);
  link.holds[StackLink::friction] = left.contact->friction > 0;
  return link;
}

void fold(StackLink& link) {
  StackBody& upper = *link.upper;
  StackBody& lower = *link.lower;
  Matrix coupling{};
  Matrix lowerYield{};
  Triple missing{};
  for (size_t i = 0; i < 3; ++i) {
    coupling[i][i] = 1;
    if (!link.holds[i]) continue;
    const Triple upperYield = times(upper.foldedInverseMass, link.upperRows[i]);
    lowerYield[i] = times(lower.foldedInverseMass, link.lowerRows[i]);
    for (size_t j = 0; j < 3; ++j) {
      if (link.holds[j])
        coupling[i][j] = inner(link.upperRows[j], upperYield) + inner(link.lowerRows[j], lowerYield[i]);
    }
    // Two points say the same thing to bodies that cannot turn.
    coupling[i][i] *= 1 + 1e-9;
    missing[i] = link.targets[i] - inner(link.upperRows[i], upper.foldedVelocity) -
                 inner(link.lowerRows[i], lower.foldedVelocity);
  }
  const Matrix mass = inverseOf(coupling);
  link.change = times(mass, missing);
  link.response = {};
  for (size_t i = 0; i < 3; ++i) addRows(link.response[i], lowerYield, mass[i]);
  addRows(lower.foldedVelocity, lowerYield, link.change);
  for (size_t i = 0; i < 3; ++i)
    addRows(lower.foldedInverseMass[i], link.response, {lowerYield[0][i], lowerYield[1][i], lowerYield[2][i]},
            -1);
}

void solveAsGuessed(std::span<StackLink> links) {
  for (const StackLink& link : links) {
    for (StackBody* body : {link.upper, link.lower}) {
      const auto [x, y, turning] = body->inverseMass;
      body->foldedInverseMass = {Triple{x, 0, 0}, {0, y, 0}, {0, 0, turning}};
      body->foldedVelocity = body->velocity;
      body->received = {};
    }
  }
  for (StackLink& link : links) fold(link);
  for (size_t i = links.size(); i-- > 0;) {
    StackLink& link = links[i];
    addScaled(link.change, times(link.response, link.lower->received), -1);
    link.push(link.change);
  }
}

/// Lets go of the rows that pull or grip too hard, and holds those that were let go wrongly. Gives whether
/// the guess was right.
bool mendGuess(std::span<StackLink> links) {
  bool wasRight = true;
  for (StackLink& link : links) {
    for (size_t i = 0; i < 3; ++i) {
      if (!link.has(i)) continue;
      const double impulse = link.impulses[i];
      const double speed = inner(link.upperRows[i], link.upper->velocity) +
                           inner(link.lowerRows[i], link.lower->velocity) - link.targets[i];
      const bool isFriction = i == StackLink::friction;
      const bool isWithin = isFriction ? std::abs(impulse) <= link.grip() : impulse >= 0;
      const bool isNeeded =
          isFriction ? speed * impulse > negligible * std::abs(impulse) : speed < -negligible;
      const bool holds = link.holds[i] ? isWithin : isNeeded;
      wasRight &= holds == std::exchange(link.holds[i], holds);
    }
  }
  for (StackLink& link : links) {
    const auto [first, second, friction] = link.impulses;
    const double bounded =
        link.holds[StackLink::friction] ? friction : std::clamp(friction, -link.grip(), link.grip());
    if (link.holds != std::array{true, true, true})
      link.push({link.holds[0] ? 0 : -first, link.holds[1] ? 0 : -second, bounded - friction});
  }
  return wasRight;
}

void store(const StackLink& link, std::span<const StackBody> bodies, b2Velocity* velocities) {
  const double pressure = link.impulses[0] + link.impulses[1];
  forEachPointOf(*link.support,
                 [](FacePoint point) { point.get().normalImpulse = point.get().tangentImpulse = 0; });
  for (size_t i = 0; i < 2 && link.has(i); ++i) {
    b2VelocityConstraintPoint& point = link.ends[i].get();
    point.normalImpulse = static_cast<float>(link.impulses[i]);
    point.tangentImpulse =
        pressure > 0 ? static_cast<float>(link.impulses[StackLink::friction] * link.impulses[i] / pressure)
                     : 0;
  }
  for (const int32_t index : {link.support->upper, link.support->lower}) {
    const auto [x, y, spin] = bodies[index].velocity;
    velocities[index] = {toBox2d(Vec2{x, y}), static_cast<float>(spin)};
  }
}

/// How far a point lies deeper than Box2D would leave it, as its bodies now lie.
double depthOf(FacePoint point, const b2ContactSolver& contacts) {
  if (point.contact == nullptr) return 0;
  const b2ContactVelocityConstraint& constraint = *point.contact;
  b2Contact& contact = *contacts.m_contacts[constraint.contactIndex];
  const auto placeOf = [&](b2Fixture* fixture, int32_t index) {
    const b2Rot turn(contacts.m_positions[index].a);
    return b2Transform(contacts.m_positions[index].c - b2Mul(turn, fixture->GetBody()->GetLocalCenter()),
                       turn);
  };
  b2Fixture* a = contact.GetFixtureA();
  b2Fixture* b = contact.GetFixtureB();
  b2WorldManifold manifold;
  manifold.Initialize(contact.GetManifold(), placeOf(a, constraint.indexA), a->GetShape()->m_radius,
                      placeOf(b, constraint.indexB), b->GetShape()->m_radius);
  return std::clamp(-manifold.separations[point.index] - b2_linearSlop, 0.0F, b2_maxLinearCorrection);
}

template <class Visit>
void forEachStack(std::span<const Support> supports, const b2Velocity* velocities, Visit visit) {
  int32_t last = -1;
  for (const Support& support : supports) last = std::max({last, support.upper, support.lower});
  std::vector<StackBody> bodies(last + 1);
  std::vector<StackLink> links;
  for (size_t next = 0; next < supports.size();) {
    links.clear();
    for (const int32_t stack = supports[next].stack; next < supports.size() && supports[next].stack == stack;)
      links.push_back(linkOf(supports[next++], bodies, velocities));
    visit(std::span(links), std::span(bodies));
  }
}

/// False if no guess was right, and then the stack is left to the iterations.
bool solve(std::span<StackLink> links) {
  for (int guess = 0; guess < maxStackGuesses; ++guess) {
    solveAsGuessed(links);
    if (mendGuess(links)) return true;
  }
  return false;
}

}  // namespace

void solveStacks(std::span<const Support> supports, b2ContactSolver& contacts) {
  forEachStack(supports, contacts.m_velocities, [&](std::span<StackLink> links, std::span<StackBody> bodies) {
    if (!solve(links)) return;
    for (const StackLink& link : links) store(link, bodies, contacts.m_velocities);
  });
}

// The same problem, with distances in place of speeds.
void liftStacks(std::span<const Support> supports, b2ContactSolver& contacts) {
  forEachStack(supports, contacts.m_velocities, [&](std::span<StackLink> links, std::span<StackBody> bodies) {
    double deepest = 0;
    for (StackLink& link : links) {
      link.upper->velocity = link.lower->velocity = link.impulses = {};
      link.targets = {depthOf(link.ends[0], contacts), depthOf(link.ends[1], contacts), 0};
      deepest = std::max({deepest, link.targets[0], link.targets[1]});
    }
    if (deepest < b2_linearSlop / 2 || !solve(links)) return;
    // Lifted all the way at once, the top could go deep into what is falling on it.
    double excess = 1;
    for (const StackLink& link : links)
      excess = std::max(excess, length({link.upper->velocity[0], link.upper->velocity[1]}) / furthestLift);
    for (const StackLink& link : links) {
      for (const int32_t index : {link.support->upper, link.support->lower}) {
        const auto [x, y, turn] = std::exchange(bodies[index].velocity, {});
        contacts.m_positions[index].c += toBox2d(Vec2{x, y} / excess);
        contacts.m_positions[index].a += static_cast<float>(turn / excess);
      }
    }
  });
}

}  // namespace orrery
