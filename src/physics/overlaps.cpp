#include "physics/overlaps.h"

namespace orrery {
namespace {

/// A character's touch lasts until the gap is this wide, in pixels: dynamic bodies never lie quite still.
constexpr double lingering = 0.5;

/// A swing is followed in strides as long as the gap, but of at least so many pixels, and no more than so
/// many.
constexpr double shortestStride = 2;
constexpr double mostStrides = 64;

void seeBeside(const Part& own, const Convex& shape, const Piece& other, Touches& touches) {
  const Gap gap = gapBetween(shape, other.shape);
  if (gap.distance > (touches.has(own, *other.part) ? lingering : graze)) return;
  if (other.oneWay && (gap.distance < -lingering || !facesUp(*other.part, gap.normal))) return;
  if (other.oneWay && other.part->rigid->entity->id != own.rigid->ground) return;
  touches.see(own, *other.part, meetingPoint(shape, other.shape, gap.normal), -gap.normal);
}

/// Counts what it went right through in this tick too, and gives the side from which it came.
void seeInside(const Part& own, const Convex& shape, const Piece& other, Touches& touches) {
  const Vec2 movement = own.rigid->travel() - other.part->rigid->travel();
  const Convex start = shape.placed(-movement);
  if (movement != Vec2{} && gapBetween(start, other.shape).distance >= -graze) {
    const auto impact = sweep(start, movement, other.shape);
    if (!impact) return;
    const Vec2 point = meetingPoint(start.placed(movement * impact->fraction), other.shape, impact->normal);
    touches.see(own, *other.part, point, -impact->normal);
  } else if (const Gap gap = gapBetween(shape, other.shape); gap.distance < -graze) {
    touches.see(own, *other.part, meetingPoint(shape, other.shape, gap.normal), -gap.normal);
  }
}

/// Counts what a turn swung it through between its last pose and this one.
void seeSwungThrough(const Part& own, const Convex& shape, const Piece& other, Touches& touches) {
  const double way =
      own.rigid->swingOf(shape.bounds()) + length(own.rigid->travel() - other.part->rigid->travel());
  // A touch from the last tick is one that it is leaving.
  if (way <= shortestStride || touches.has(own, *other.part)) return;
  const auto strideOver = [&](double gap) {
    return std::max({gap, shortestStride, way / mostStrides}) / way;
  };
  const double latest = strideOver(gapBetween(shape, other.shape).distance);
  for (double ago = 1 - strideOver(0); ago >= latest / 2 && latest < 1;) {
    const Convex earlier = own.rigid->asItWas(shape, ago);
    const Convex target = other.part->rigid->asItWas(other.shape, ago);
    const Gap gap = gapBetween(earlier, target);
    if (gap.distance < -graze)
      return touches.see(own, *other.part, meetingPoint(earlier, target, gap.normal), -gap.normal);
    ago -= strideOver(gap.distance);
  }
}

}  // namespace

void seeOverlaps(const Rigid& rigid, Touches& touches, std::vector<Piece>& scratch) {
  for (const Part* own : rigid.parts) {
    if (own->pieces.empty()) continue;
    scratch.clear();
    rigid.space->find({.area = grownBy(own->swungBounds(), lingering),
                       .movement = -rigid.travel(),
                       .seeker = own,
                       .solids = own->surface.sensor || !rigid.is(RigidKind::dynamic)},
                      scratch);
    for (const Piece& other : scratch) {
      const bool isSensed = own->surface.sensor || other.part->surface.sensor;
      const bool isCharacter = rigid.is(RigidKind::character);
      if (!isSensed && !isCharacter && other.part->rigid->movesItself()) continue;
      for (const Convex& piece : own->pieces) {
        const Convex shape = piece.placed(rigid.pose.position, rigid.pose.rotation);
        if (isSensed && rigid.turn() != 0) seeSwungThrough(*own, shape, other, touches);
        (isCharacter && !isSensed ? seeBeside : seeInside)(*own, shape, other, touches);
      }
    }
  }
}

}  // namespace orrery
