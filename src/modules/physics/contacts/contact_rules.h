#pragma once

#include <box2d/b2_world_callbacks.h>

#include <unordered_map>

#include "modules/physics/contacts/contact_tracker.h"

namespace orrery {

/// Tells Box2D which of its contacts count, and notes those that it solved.
class ContactRules final : public b2ContactFilter, public b2ContactListener {
 public:
  explicit ContactRules(ContactTracker& contactTracker) : touches_(contactTracker) {}

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
  void PreSolve(b2Contact* contact, const b2Manifold* oldManifold) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;
  /// Call after each step of Box2D's.
  void endStep();

  /// What gravity adds to a speed in one step, in pixels per second.
  float gravityStep = 0;
  /// Of one step of Box2D's.
  float stepSeconds = 0;
  /// The share of the tick that it is.
  double stepShare = 1;

 private:
  void noteTime(b2Contact& contact);
  void noteLateness(b2Contact& contact);

  ContactTracker& touches_;
  /// When Box2D's present step began, and how far its search for impacts has got, as shares of the tick.
  double stepStart_ = 0;
  double now_ = 0;
  /// For contacts that Box2D first found as overlaps in this step: how much of a tick ago they began.
  std::unordered_map<const b2Contact*, double> lateness_;
  /// Switched off from their solving to the end of the step, which keeps them out of Box2D's search for times
  /// of impact. That goes over all contacts again for each one found, and was most of the cost of a pile.
  std::vector<b2Contact*> resting_;
};

}  // namespace orrery
