// Contacts that are solved by a few iterations give a little, as if each were a spring whose stiffness is the
// bodies' inertia over the square of the step. A tall stack of them sways, and buckles under its own weight
// as a thin column does. This finds the stacks that come near that, by Dunkerley's sum.

#include "modules/physics/solver/stacks.h"

#include <box2d/box2d.h>
#include <dynamics/b2_contact_solver.h>

#include "core/base/sorting.h"
#include "modules/physics/shapes/fixtures.h"

namespace orrery {
namespace {

/// A stack falls at a load of about 20, and sways for seconds from this one on.
constexpr double safeLoad = 1;
/// Of the normal of a contact that holds something up, along gravity.
constexpr float leastSteepness = 0.7F;
/// Bodies that move against each other faster than this, in pixels per second, are not at rest.
constexpr float fastestRest = 30;
/// In a larger island, what lies on or against several bodies is part of a heap, which is too wide to buckle.
constexpr size_t largestBondedStack = 100;
/// It counts as such once the others bear this share of what its support does.
constexpr float bracingShare = 0.1F;

/// What a body stands on and carries.
struct Standing {
  Support support{};
  float supportImpulse = 0;
  /// Of the contacts at its sides, and of the other faces that it lies on.
  float bracingImpulse = 0;
  /// How many of the bodies that stand on it have yet to be counted in what follows.
  int uncounted = 0;
  double weight = 0;
  /// Each weight times its height above this body's centre.
  double moment = 0;
  /// How near what stands on it is to buckling.
  double load = 0;
};

bool areInLine(const b2ContactVelocityConstraint& a, const b2ContactVelocityConstraint& b, int32_t body) {
  const auto leverOf = [&](const auto& contact) {
    return contact.indexA == body ? contact.points[0].rA : contact.points[0].rB;
  };
  return std::abs(b2Cross(a.normal, b.normal)) < 0.01F &&
         std::abs(b2Dot(leverOf(a) - leverOf(b), a.normal)) < 3 * b2_linearSlop;
}

/// Gives each body the contact below it that carries the most, and a face before a corner.
std::vector<Standing> findSupports(std::span<b2Body* const> bodies, const b2ContactSolver& contacts,
                                   b2Vec2 down) {
  std::vector<Standing> standings(bodies.size());
  for (auto& contact : std::span(contacts.m_velocityConstraints, contacts.m_count)) {
    const float impulse =
        contact.points[0].normalImpulse + (contact.pointCount == 2 ? contact.points[1].normalImpulse : 0);
    float steepness = b2Dot(contact.normal, down);
    if (std::abs(steepness) < leastSteepness) {
      standings[contact.indexA].bracingImpulse += impulse;
      standings[contact.indexB].bracingImpulse += impulse;
      continue;
    }
    if (bodies[contact.invMassA > 0 ? contact.indexA : contact.indexB]->GetGravityScale() < 0)
      steepness = -steepness;
    const auto [upper, lower] =
        steepness > 0 ? std::pair(contact.indexA, contact.indexB) : std::pair(contact.indexB, contact.indexA);
    if (bodies[upper]->GetType() != b2_dynamicBody) continue;
    Standing& standing = standings[upper];
    if (const b2ContactVelocityConstraint* rival = standing.support.contacts[0]) {
      const bool isSameBody =
          lower == standing.support.lower || (bodies[lower]->GetType() == b2_staticBody &&
                                              bodies[standing.support.lower]->GetType() == b2_staticBody);
      const auto spare = std::ranges::find(standing.support.contacts, nullptr);
      if (isSameBody && spare != standing.support.contacts.end() && areInLine(*rival, contact, upper)) {
        *spare = &contact;
        standing.supportImpulse += impulse;
        continue;
      }
      if (rival->pointCount == 2 && contact.pointCount == 2 && bodies[lower]->GetType() == b2_dynamicBody)
        standing.bracingImpulse += std::min(impulse, standing.supportImpulse);
      if (std::pair(contact.pointCount, impulse) <= std::pair(rival->pointCount, standing.supportImpulse))
        continue;
    }
    standing.support = {{&contact}, upper, lower, upper};
    standing.supportImpulse = impulse;
  }
  return standings;
}

}  // namespace

std::vector<Support> findTallStacks(std::span<b2Body* const> bodies, const b2ContactSolver& contacts,
                                    Vec2 gravity) {
  if (contacts.m_count < 2 || gravity == Vec2{}) return {};
  const b2Vec2 down = toBox2d(directionOf(gravity));
  std::vector<Standing> standings = findSupports(bodies, contacts, down);
  for (Standing& standing : standings) {
    Support& support = standing.support;
    const bool isBraced = standing.bracingImpulse > bracingShare * standing.supportImpulse;
    if (isBraced && bodies.size() > largestBondedStack) support = {};
    if (support.contacts[0] != nullptr) ++standings[support.lower].uncounted;
  }

  const double fall = length(gravity) * contacts.m_step.dt * contacts.m_step.dt;
  std::vector<Support> supports;
  for (Standing& top : standings) {
    for (Standing* above = &top; above->uncounted == 0 && above->support.contacts[0] != nullptr;) {
      const auto& [face, upper, lower, stack] = supports.emplace_back(above->support);
      Standing& below = standings[lower];
      const double weight =
          above->weight + bodies[upper]->GetMass() * std::abs(bodies[upper]->GetGravityScale()) * fall;
      const bool isGround = bodies[lower]->GetType() != b2_dynamicBody;
      const double rise =
          isGround ? 0 : std::abs(b2Dot(contacts.m_positions[lower].c - contacts.m_positions[upper].c, down));
      above->load += (above->moment + weight * rise / 2) * (face[0]->invIA + face[0]->invIB) / 2;
      above->uncounted = -1;
      if (isGround) break;
      below.weight += weight;
      below.moment += above->moment + weight * rise;
      below.load = std::max(below.load, above->load);
      --below.uncounted;
      above = &below;
    }
  }

  // A stack is known by its lowest body.
  for (size_t i = supports.size(); i-- > 0;) {
    Support& support = supports[i];
    if (bodies[support.lower]->GetType() != b2_dynamicBody) continue;
    const Standing& below = standings[support.lower];
    support.stack = standings[support.upper].support.stack =
        below.uncounted < 0 ? below.support.stack : support.lower;
  }
  std::erase_if(supports, [&](const Support& support) { return standings[support.stack].load <= safeLoad; });
  sortBy(supports, [](const Support& support) { return support.stack; });
  return supports;
}

bool isBonded(std::span<b2Body* const> bodies, const b2ContactSolver& contacts,
              std::span<const Support> supports) {
  if (supports.empty() || bodies.size() > largestBondedStack) return false;
  const b2Vec2 upright = supports[0].contacts[0]->normal;
  std::ptrdiff_t loose = 0;
  for (const auto& contact : std::span(contacts.m_velocityConstraints, contacts.m_count)) {
    const b2Vec2 slip =
        bodies[contact.indexA]->GetLinearVelocity() - bodies[contact.indexB]->GetLinearVelocity();
    if (slip.LengthSquared() > fastestRest * fastestRest) return false;
    if (contact.pointCount == 2 && std::abs(b2Dot(contact.normal, upright)) > leastSteepness) ++loose;
  }
  for (const Support& support : supports)
    loose -= std::ssize(support.contacts) - std::ranges::count(support.contacts, nullptr);
  return loose > 0;
}

}  // namespace orrery
