// An augmented Lagrangian: each rigid row is a very stiff damper that starts from its last force. So joints
// that say the same thing, or cannot all hold, still have one bounded answer.

#include "modules/physics/solver/rig_solver.h"

#include <box2d/box2d.h>
#include <dynamics/b2_contact_solver.h>

#include "modules/physics/shapes/fixtures.h"

namespace orrery {
namespace {

using Role = JointRow::Role;

/// How stiff a rigid row is, in masses of the island. The second, in masses of its own bodies, keeps the
/// matrix within 64 bits.
constexpr double rigidity = 1e3;
constexpr double mostRigidity = 1e9;
/// A row that locks an angle is as stiff as one at the end of a lever of so many pixels.
constexpr double angleLever = 100;
/// Which limits, motors and contacts hold is guessed, and the guess mended this many times.
constexpr int maxGuesses = 8;

}  // namespace

RigSolver::RigSolver(std::span<IslandBody> bodies, std::span<JointConstraint> joints,
                     b2ContactSolver& contacts)
    : bodies_(bodies),
      joints_(joints),
      contacts_(contacts),
      nodes_(bodies.size(), -1),
      neededInertias_(bodies.size()) {
  for (const IslandBody& body : bodies) islandMass_ += body.mass;
  int32_t count = 0;
  std::vector<SparseMatrix::Edge> edges;
  const auto connect = [&](const IslandBody& a, const IslandBody& b) {
    if (nodeOf(a) >= 0 && nodeOf(b) >= 0) edges.emplace_back(nodeOf(a), nodeOf(b));
  };
  for (const JointConstraint& joint : joints) {
    for (const IslandBody* body : {&joint.other(), &joint.own()}) {
      if (body->mass > 0 && nodeOf(*body) < 0) nodes_[body - bodies.data()] = count++;
    }
    connect(joint.other(), joint.own());
  }
  for (size_t i = 0; i < bodies.size() && joints.empty(); ++i) {
    if (bodies[i].mass > 0) nodes_[i] = count++;
  }
  const auto belongs = [&](const IslandBody& body) { return body.mass == 0 || nodeOf(body) >= 0; };
  for (int32_t i = 0; i < contacts.m_count; ++i) {
    const IslandBody& a = bodies[contacts.m_velocityConstraints[i].indexA];
    const IslandBody& b = bodies[contacts.m_velocityConstraints[i].indexB];
    if (!belongs(a) || !belongs(b)) continue;
    rigContacts_.push_back(i);
    connect(a, b);
  }
  matrix_ = SparseMatrix::of(count, edges);
  changes_.resize(3 * static_cast<size_t>(count));
}

RigSolver::Equation& RigSolver::add(IslandBody& other, IslandBody& own, const JointRow& row,
                                    const RowTarget& target, double guess) {
  double stiffness = std::min(rigidity * islandMass_, mostRigidity / (other.inverseMass + own.inverseMass));
  if (row.isAngle()) stiffness *= angleLever * angleLever;
  const double impulse = std::clamp(guess, target.least, target.most);
  const bool isSoft = target.softness * stiffness > 1;
  return equations_.emplace_back(Equation{.other = &other,
                                          .own = &own,
                                          .row = row,
                                          .target = target,
                                          .missing = target.speed - speedAlong(row, other, own),
                                          .impulse = impulse,
                                          .base = isSoft ? 0 : impulse,
                                          .stiffness = isSoft ? 1 / target.softness : stiffness,
                                          .holds = impulse > target.least && impulse < target.most});
}

void RigSolver::addContacts() {
  for (const int32_t index : rigContacts_) {
    b2ContactVelocityConstraint& contact = contacts_.m_velocityConstraints[index];
    for (b2VelocityConstraintPoint& point : std::span(contact.points, contact.pointCount)) {
      const auto addAlong = [&](b2Vec2 direction, const RowTarget& target, float& impulse) {
        const JointRow row{Role::limit, 0, fromBox2d(direction), b2Cross(point.rA, direction),
                           b2Cross(point.rB, direction)};
        Equation& equation = add(bodies_[contact.indexA], bodies_[contact.indexB], row, target, impulse);
        equation.applied = impulse;
        equation.stored = &impulse;
        // Or the weight of a new stack would need a guess for each layer to reach the ground.
        if (joints_.empty() && target.least == 0 && target.most > 0) equation.holds |= equation.missing > -1;
      };
      const double grip = contact.friction * point.normalImpulse;
      addAlong(contact.normal, {.speed = point.velocityBias, .least = 0}, point.normalImpulse);
      addAlong(b2Cross(contact.normal, 1.0F), {.least = -grip, .most = grip}, point.tangentImpulse);
    }
  }
}

std::array<double, 3> RigSolver::changeOf(const IslandBody& body) const {
  if (nodeOf(body) < 0) return {};
  const size_t place = matrix_->placeOf(nodeOf(body));
  return {changes_[place], changes_[place + 1], changes_[place + 2]};
}

void RigSolver::solveAsGuessed() {
  SparseMatrix& matrix = *matrix_;
  matrix.clear();
  std::ranges::fill(changes_, 0);
  for (const IslandBody& body : bodies_) {
    if (nodeOf(body) < 0) continue;
    const size_t place = matrix.placeOf(nodeOf(body));
    matrix.at(place, place) = matrix.at(place + 1, place + 1) = body.mass;
    matrix.at(place + 2, place + 2) = body.inertia > 0 ? 1 / body.inverseInertia : 1;
  }
  for (const Equation& equation : equations_) {
    std::array<std::pair<size_t, double>, 6> terms;
    size_t count = 0;
    const auto addSide = [&](const IslandBody& body, Vec2 direction, double arm) {
      if (nodeOf(body) < 0) return;
      size_t place = matrix.placeOf(nodeOf(body));
      for (const double factor : {direction.x, direction.y, body.inertia > 0 ? arm : 0}) {
        if (factor != 0) terms[count++] = {place, factor};
        ++place;
      }
    };
    addSide(*equation.other, -equation.row.direction, -equation.row.otherArm);
    addSide(*equation.own, equation.row.direction, equation.row.ownArm);
    const double impulse =
        equation.holds ? equation.base + equation.stiffness * equation.missing : equation.impulse;
    for (size_t i = 0; i < count; ++i) {
      const auto [place, factor] = terms[i];
      changes_[place] += factor * (impulse - equation.applied);
      for (size_t j = 0; equation.holds && j <= i; ++j)
        matrix.at(place, terms[j].first) += equation.stiffness * factor * terms[j].second;
    }
  }
  matrix.solve(changes_);
}

/// Gives whether the guess was right.
bool RigSolver::mendGuess() {
  bool wasRight = true;
  for (Equation& equation : equations_) {
    const auto [otherX, otherY, otherSpin] = changeOf(*equation.other);
    const auto [ownX, ownY, ownSpin] = changeOf(*equation.own);
    const JointRow& row = equation.row;
    const double gained =
        dot(row.direction, {ownX - otherX, ownY - otherY}) + row.ownArm * ownSpin - row.otherArm * otherSpin;
    const double wanted = equation.base + equation.stiffness * (equation.missing - gained);
    const double bounded = std::clamp(wanted, equation.target.least, equation.target.most);
    if (equation.holds ? bounded == wanted : bounded == equation.impulse) {
      equation.impulse = bounded;
      continue;
    }
    // What leaves one bound holds first, rather than leap to the other.
    wasRight = false;
    equation.holds = !equation.holds;
    equation.impulse = bounded;
  }
  return wasRight;
}

void RigSolver::addJoint(const JointConstraint& joint, const JointRow& row, const RowTarget& target,
                         double guess) {
  Equation& equation = add(joint.other(), joint.own(), row, target, guess);
  if (!row.isAngle())
    equation.levers = {length(joint.geometry().otherLever), length(joint.geometry().ownLever)};
}

/// A pull at a lever turns a body back as a spring would, and a light link under a heavy load would swing
/// faster than any substep can follow. It gets the inertia that implicit Euler would give it. Gives whether
/// that changed.
bool RigSolver::stiffen(double seconds) {
  std::ranges::fill(neededInertias_, 0);
  for (const Equation& equation : equations_) {
    const double pull = std::abs(equation.impulse) * seconds;
    neededInertias_[equation.other - bodies_.data()] += pull * equation.levers.x;
    neededInertias_[equation.own - bodies_.data()] += pull * equation.levers.y;
  }
  // The solver of contacts knows only the true inertias, and the two would fight.
  for (const auto& contact : std::span(contacts_.m_velocityConstraints, contacts_.m_count))
    neededInertias_[contact.indexA] = neededInertias_[contact.indexB] = 0;
  bool hasChanged = false;
  for (size_t i = 0; i < bodies_.size(); ++i) {
    if (!(neededInertias_[i] * bodies_[i].inverseInertia > 1.5)) continue;
    bodies_[i].inverseInertia = 1 / neededInertias_[i];
    hasChanged = true;
  }
  return hasChanged;
}

bool RigSolver::findForces(double seconds) {
  for (IslandBody& body : bodies_) body.inverseInertia = body.inertia > 0 ? 1 / body.inertia : 0;
  equations_.clear();
  for (const JointConstraint& joint : joints_) {
    for (size_t i = 0; i < jointRowCount; ++i) {
      const JointRow& row = joint.geometry().rows[i];
      if (row.role != Role::none)
        addJoint(joint, row, joint.targetOf(row, seconds), joint.memory().forces[i] * seconds);
    }
  }
  stiffen(seconds);
  if (!matrix_) return false;
  addContacts();
  bool isSolved = false;
  for (int guess = 0; guess < maxGuesses && !isSolved; ++guess) {
    solveAsGuessed();
    isSolved = mendGuess();
    if (isSolved && guess < maxGuesses - 1) isSolved = !stiffen(seconds);
  }
  // The iterations then start from the last forces, as they do in a tangled rig.
  if (!isSolved) return false;

  auto equation = equations_.begin();
  for (const JointConstraint& joint : joints_) {
    for (size_t i = 0; i < jointRowCount; ++i) {
      if (joint.geometry().rows[i].role != Role::none)
        joint.memory().forces[i] = (equation++)->impulse / seconds;
    }
  }
  for (; equation != equations_.end(); ++equation) {
    *equation->stored = static_cast<float>(equation->impulse);
    pushAlong(equation->row, *equation->other, *equation->own, equation->impulse - equation->applied);
  }
  return std::cmp_equal(rigContacts_.size(), contacts_.m_count);
}

// The same problem, with distances in place of speeds. Springs resist being stretched by it.
bool RigSolver::closeGaps(double seconds) {
  if (!matrix_) return false;
  equations_.clear();
  for (const JointConstraint& joint : joints_) {
    for (const JointRow& row : joint.geometry().rows) {
      if (row.role != Role::lock && row.role != Role::spring && row.error() == 0) continue;
      addJoint(joint, row, {.softness = joint.targetOf(row, seconds).softness}, 0);
      equations_.back().missing = -row.error();
    }
  }
  solveAsGuessed();
  mendGuess();
  if (stiffen(1)) solveAsGuessed();
  double excess = 1;
  for (const IslandBody& body : bodies_) {
    const auto [x, y, turn] = changeOf(body);
    excess = std::max({excess, length({x, y}) / furthestStride, std::abs(turn) / furthestTurn});
  }
  for (IslandBody& body : bodies_) {
    const auto [x, y, turn] = changeOf(body);
    body.center += Vec2{x, y} / excess;
    body.angle += turn / excess;
  }
  return true;
}

}  // namespace orrery
