// How other things move a character: its ground, parts that glide into it, and other characters that are
// pushed.

#include <list>

#include "modules/physics/characters/character_controller.h"

namespace orrery {
namespace {

/// The most poses at which a turning part is tried in one tick.
constexpr double maxTurningSteps = 256;
/// Each character can get this many pushes in a tick, however large the crowd.
constexpr int freeShoves = 8;

}  // namespace

/// Moves as far as the ground has moved since the character last stood on it.
void CharacterController::ride(const Rigid& carrier) {
  const Pose& from = rigid_.groundPose;
  const bool hasJumped =
      (carrier.pose == carrier.before || carrier.wasTeleported) && !carrier.is(RigidKind::character);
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
    Rigid& other = *hit->obstacle->rigid;
    if (!isGentle(-hit->normal) || !canPassTo(other, shove) || !passOn(other, left, shove))
      left = without(left, hit->normal);
  }
}

void CharacterController::yieldToSweepers(const Rigid* carrier, Vec2 placedBy) {
  const auto ownTravel = [&] { return mover_.position - rigid_.before.position + placedBy; };
  Rect near = grownBy(mover_.bounds(), length(ownTravel()));
  for (const auto& [part, covered] : step_.sweepers) {
    if (part->rigid == carrier || !covered.overlaps(near) || !mover_.filter().accepts(part->surface.filter))
      continue;
    yieldTo(*part, ownTravel());
    near = grownBy(mover_.bounds(), length(ownTravel()));
  }
}

void CharacterController::yieldTo(BodyPart& part, Vec2 ownTravel) {
  const Rigid& other = *part.rigid;
  const Vec2 travel = other.travel() - ownTravel;
  Shove shove{&other};
  const auto yield = [&](const std::optional<Bump>& hit, double time) {
    if (!hit) return;
    time_ = time;
    see(*hit, 0);
    giveWay(hit->normal, hit->depth, shove);
  };
  const Rect area = mover_.bounds();
  // While a face has penetrated no deeper than this, it is still the nearest way out.
  const double stride = std::min(area.width, area.height) / 4;
  if (other.turn() == 0 || part.surface.oneWay || length(travel) >= stride * maxTurningSteps) {
    const auto hit = mover_.hitBy(part, travel);
    return yield(hit, hit ? hit->fraction : 0);
  }

  const double way = length(travel) + other.swingOf(area);
  const int steps = static_cast<int>(std::min(way / stride + 1, maxTurningSteps));
  for (int step = steps - 1; step >= 0; --step) {
    const double ago = static_cast<double>(step) / steps;
    yield(mover_.pressedBy(part, ago, ownTravel * ago, way * ago), 1 - ago);
  }
}

void CharacterController::giveWay(Vec2 normal, double depth, Shove& shove) {
  Yielding yielding = beginYielding(normal, depth);
  while (Rigid* other = yieldFurther(yielding, shove)) {
    if (!passOn(*other, yielding.left, shove)) slideAside(yielding);
  }
}

CharacterController::Yielding CharacterController::beginYielding(Vec2 normal, double depth) const {
  // What overhangs it, as a boulder does, must not press it into the ground.
  const Vec2 aside = without(normal, up_);
  const bool isPinned = character_.grounded && dot(normal, up_) < 0 && length(aside) > 0.2;
  return {isPinned ? aside * (depth / dot(aside, aside)) : normal * depth};
}

/// Continues moving out of the way. Returns a character that has to make room first, or null when it is done.
Rigid* CharacterController::yieldFurther(Yielding& yielding, Shove& shove) {
  mover_.isShoved = true;
  while (yielding.slides++ < maxSlides) {
    Vec2& left = yielding.left;
    const auto stop = mover_.move(left, shove.source);
    if (!stop) break;
    left = left * (1 - stop->fraction);
    yielding.normal = stop->normal;
    if (up_ != Vec2{} && isGentle(stop->normal))
      left -= up_ * (dot(left, stop->normal) / dot(up_, stop->normal));
    else if (canPassTo(*stop->obstacle->rigid, shove))
      return stop->obstacle->rigid;
    else
      slideAside(yielding);
  }
  mover_.isShoved = false;
  return nullptr;
}

/// Gets over or past what has stopped it.
void CharacterController::slideAside(Yielding& yielding) {
  const bool isOver = character_.grounded && stepUp(yielding.left);
  yielding.left = isOver ? Vec2{} : without(yielding.left, yielding.normal);
}

bool CharacterController::canPassTo(Rigid& other, Shove& shove) const {
  if (!other.is(RigidKind::character) || other.isWalking || other.jammedIn == step_.number) return false;
  if (std::exchange(other.shovedIn, step_.number) != step_.number) other.shoveCount = 0;
  return ++other.shoveCount <= freeShoves || shove.passesLeft-- > 0;
}

/// Pushes a character out of the way, along with all those in its own way. Returns false if it cannot move.
bool CharacterController::passOn(Rigid& first, Vec2 wanted, Shove& shove) {
  struct Link {
    CharacterController controller;
    Vec2 from;
    Vec2 wanted;
    Yielding yielding;
  };
  // An explicit stack, since a row of characters can be too long for recursion.
  std::list<Link> chain;
  const auto extend = [&](Rigid& rigid, Vec2 movement) {
    Link& link =
        chain.emplace_back(Link{CharacterController(rigid, step_), rigid.pose.position, movement, {}});
    // Pass on the whole movement, so that a packed crowd moves as one, and each member is moved only once.
    link.yielding = link.controller.beginYielding(directionOf(movement), length(movement));
  };
  extend(first, wanted);
  while (true) {
    Link& last = chain.back();
    if (Rigid* next = last.controller.yieldFurther(last.yielding, shove)) {
      extend(*next, last.yielding.left);
      continue;
    }
    last.controller.settle();
    if (chain.size() == 1) return notePassed(first, last.from, wanted);
    Link& pusher = *std::prev(chain.end(), 2);
    if (!pusher.controller.notePassed(last.controller.rigid_, last.from, last.wanted))
      pusher.controller.slideAside(pusher.yielding);
    chain.pop_back();
  }
}

/// Records how far a character that it pushed has moved. Returns false if that one has not moved.
bool CharacterController::notePassed(Rigid& other, Vec2 from, Vec2 wanted) {
  mover_.lookAgain();
  const Vec2 gone = other.pose.position - from;
  // It must not ride the same way a second time.
  if (other.ground == rigid_.entity->id) other.groundPose.position += gone;
  if (dot(gone, wanted) < dot(wanted, wanted) / 2) other.jammedIn = step_.number;
  return length(gone) > graze;
}

}  // namespace orrery
