// How other things move a character: its ground, what glides into it, and characters that those push.

#include "physics/walker.h"

namespace orrery {
namespace {

/// The most poses at which a turning part is tried in one tick.
constexpr double maxTurningSteps = 256;

}  // namespace

/// Goes as far as the ground has gone since it was last stood on.
void Walker::ride(const Rigid& carrier) {
  const Pose& from = rigid_.groundPose;
  const bool hasJumped = carrier.pose == carrier.before && !carrier.is(RigidKind::character);
  const bool hasCarried = !carrier.movesItself() && rigid_.entity->isWithin(*carrier.entity);
  if (carrier.pose == from || hasJumped || hasCarried) return;
  const Vec2 feet = mover_.position - up_ * dropToFeet();
  const Vec2 carried = carrier.toScene(rotated(feet - from.position, -from.rotation));
  Vec2 left = carried - feet;
  Shove shove{&carrier};
  for (int slide = 0; slide < maxSlides; ++slide) {
    const auto hit = mover_.move(left, &carrier);
    if (!hit) break;
    left = left * (1 - hit->fraction);
    // Ground can slip from under it, but cannot rise through it.
    if (!isGentle(-hit->normal) || !passOn(*hit, left, shove)) left = without(left, hit->normal);
  }
}

void Walker::yieldToSweepers(const Rigid* carrier, Vec2 placedBy) {
  const auto ownTravel = [&] { return mover_.position - rigid_.before.position + placedBy; };
  Rect near = grownBy(mover_.bounds(), length(ownTravel()));
  for (const auto& [part, covered] : step_.sweepers) {
    if (part->rigid == carrier || !covered.overlaps(near)) continue;
    yieldTo(*part, ownTravel());
    near = grownBy(mover_.bounds(), length(ownTravel()));
  }
}

void Walker::yieldTo(Part& part, Vec2 ownTravel) {
  const Rigid& other = *part.rigid;
  const Vec2 travel = other.travel() - ownTravel;
  Shove shove{&other};
  const auto yield = [&](const std::optional<Bump>& hit) {
    if (!hit) return;
    see(*hit, 0);
    giveWay(hit->normal, hit->depth, shove);
  };
  const Rect area = mover_.bounds();
  // A face that has come no further in than this is still the nearest way out.
  const double stride = std::min(area.width, area.height) / 4;
  if (other.turn() == 0 || part.surface.oneWay || length(travel) >= stride * maxTurningSteps)
    return yield(mover_.hitBy(part, travel));

  const double way = length(travel) + other.swingOf(area);
  const int steps = static_cast<int>(std::min(way / stride + 1, maxTurningSteps));
  for (int step = steps - 1; step >= 0; --step) {
    const double ago = static_cast<double>(step) / steps;
    yield(mover_.pressedBy(part, ago, ownTravel * ago, way * ago));
  }
}

void Walker::giveWay(Vec2 normal, double depth, Shove& shove) {
  // What overhangs it, as a boulder does, must not press it into the ground.
  const Vec2 aside = without(normal, up_);
  const bool isPinned = character_.grounded && dot(normal, up_) < 0 && length(aside) > 0.2;
  Vec2 left = isPinned ? aside * (depth / dot(aside, aside)) : normal * depth;
  mover_.isShoved = true;
  for (int slide = 0; slide < maxSlides; ++slide) {
    const auto stop = mover_.move(left, shove.source);
    if (!stop) break;
    left = left * (1 - stop->fraction);
    if (up_ != Vec2{} && isGentle(stop->normal))
      left -= up_ * (dot(left, stop->normal) / dot(up_, stop->normal));
    else if (passOn(*stop, left, shove))
      continue;
    else if (character_.grounded && stepUp(left))
      break;
    else
      left = without(left, stop->normal);
  }
  mover_.isShoved = false;
}

/// Has a character that is in the way make room. False if it is none, or cannot.
bool Walker::passOn(const Bump& stop, Vec2 left, Shove& shove) {
  Rigid& other = *stop.obstacle.part->rigid;
  if (!other.is(RigidKind::character) || other.isWalking || other.jammedIn == step_.number ||
      shove.passesLeft-- <= 0)
    return false;
  const Vec2 from = other.pose.position;
  Walker next(other, step_);
  // All of the movement, so that a packed crowd goes as one, and each of it is moved only once.
  next.giveWay(directionOf(left), length(left), shove);
  next.settle();
  mover_.lookAgain();
  const Vec2 gone = other.pose.position - from;
  // It must not ride the same way a second time.
  if (other.ground == rigid_.entity->id) other.groundPose.position += gone;
  if (dot(gone, left) < dot(left, left) / 2) other.jammedIn = step_.number;
  return length(gone) > graze;
}

}  // namespace orrery
