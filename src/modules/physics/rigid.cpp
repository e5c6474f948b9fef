#include "modules/physics/rigid.h"

#include "core/scene/transform.h"

namespace orrery {

Vec2 BodyPart::up() const {
  return rotated({0, collisionShape.place.scale.y < 0 ? 1.0 : -1.0},
                 rigid->pose.rotation + collisionShape.place.rotation);
}

Rect BodyPart::swungBounds() const {
  const double turn = std::abs(rigid->turn());
  // However far it rotates, no point moves further than the diameter of its circle.
  return turn == 0 ? bounds : grownBy(bounds, rigid->swingOf(bounds) * std::min(1.0, 2 / turn));
}

double Rigid::swingOf(const Rect& area) const {
  const Vec2 centre = pose.position;
  return std::abs(turn()) * length({std::max(centre.x - area.x, area.right() - centre.x),
                                    std::max(centre.y - area.y, area.bottom() - centre.y)});
}

Convex Rigid::asItWas(const Convex& shape, double ago) const {
  return shape.placed(-pose.position).placed(pose.position + offsetAt(1 - ago), -turn() * ago);
}

Rect Rigid::toScene(const Rect& area) const {
  const Vec2 x = rotated({1, 0}, pose.rotation);
  return boundsOf(area, [&](Vec2 point) { return pose.position + x * point.x + Vec2{-x.y, x.x} * point.y; });
}

Rect Rigid::fromScene(const Rect& area) const {
  return boundsOf(area, [&](Vec2 point) { return rotated(point - pose.position, -pose.rotation); });
}

// Unlike a difference of world poses, this does not change in its last digits when the rigid moves.
Pose Rigid::placeOf(const Node& below) const {
  std::vector<const Node*> path;
  for (const Node* node = &below; node != entity; node = node->parent) path.push_back(node);
  Pose place{.scale = pose.scale};
  for (size_t i = path.size(); i-- > 0;) place = compose(place, transformOf(*path[i]).pose());
  return place;
}

Mass Rigid::mass() const {
  constexpr double lightest = 1e-6;
  Mass total;
  for (const BodyPart* part : parts) {
    if (part->surface.sensor) continue;
    for (const Convex& piece : part->pieces) total.add(piece, part->surface.density);
  }
  // Without any density it still needs a mass, and a shape to spread that over.
  const bool isWeightless = total.amount < lightest;
  if (isWeightless) {
    total = {};
    for (const BodyPart* part : parts) {
      for (const Convex& piece : part->pieces) total.add(piece, 1);
    }
    if (total.amount < lightest) total = {1, {}, 1};
  }
  const double wanted = settings.mass > 0 ? std::max(settings.mass, lightest)
                        : isWeightless    ? 1
                                          : total.amount;
  const double factor = wanted / total.amount;
  return {wanted, total.moment * factor, total.inertia * factor};
}

Body Rigid::afterImpulse(Vec2 impulse, std::optional<Vec2> point, double angularImpulse) const {
  const Mass own = mass();
  Body pushed = settings;
  pushed.velocity += impulse / own.amount;
  if (point) angularImpulse += cross(*point - toScene(own.center()), impulse);
  if (const double inertia = own.inertiaAboutCenter(); !settings.fixedRotation && inertia > 0)
    pushed.angularVelocity += angularImpulse / inertia;
  return pushed;
}

void Rigid::applyImpulse(Vec2 impulse, std::optional<Vec2> point, double angularImpulse) {
  const Body pushed = afterImpulse(impulse, point, angularImpulse);
  settings.velocity = withinMaxSpeed(pushed.velocity);
  settings.angularVelocity = std::clamp(pushed.angularVelocity, -maxSpin, maxSpin);
  wasSet = true;
}

void Rigid::discardFixtures(BodyPart& part) {
  const auto discard = [&](const std::vector<b2Fixture*>& fixtures) {
    for (b2Fixture* fixture : fixtures) deadFixtures.push_back(fixture);
  };
  discard(part.fixtures);
  part.fixtures.clear();
  part.hasFixtures = false;
  if (part.tiles != nullptr) {
    for (const auto& [key, chunk] : part.tiles->chunks) discard(chunk.fixtures);
    part.tiles->chunks.clear();
  }
  wasReshaped = true;
}

}  // namespace orrery
