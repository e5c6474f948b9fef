#include "modules/physics/characters/mover.h"

namespace orrery {
namespace {

/// Rounding may leave a shape this far inside what it stands on.
constexpr double sunken = 2 * graze;

std::vector<Piece> borrowList(Space& space) {
  if (space.sparePieces.empty()) return {};
  std::vector<Piece> list = std::move(space.sparePieces.back());
  space.sparePieces.pop_back();
  list.clear();
  return list;
}

}  // namespace

Mover::Mover(const Rigid& rigid, double range)
    : position(rigid.pose.position),
      rigid_(rigid),
      range_(range),
      own_(borrowList(*rigid.space)),
      obstacles_(borrowList(*rigid.space)) {
  for (BodyPart* part : rigid.parts) {
    if (part->surface.sensor || part->pieces.empty()) continue;
    const Filter& filter = part->surface.filter;
    filter_ = own_.empty() ? filter : Filter{filter_.layer | filter.layer, filter_.meets | filter.meets};
    for (const Convex& piece : part->pieces) {
      const Rect bounds = own_.emplace_back(piece, *part, Vec2{}).bounds;
      extent_ = own_.size() == 1 ? bounds : around(extent_, bounds);
    }
  }
}

Mover::~Mover() {
  for (std::vector<Piece>* list : {&obstacles_, &own_}) {
    if (list->capacity() > 0) rigid_.space->sparePieces.push_back(std::move(*list));
  }
}

double Mover::reach(Vec2 direction) const {
  double furthest = -maxDistance;
  for (const Piece& own : own_) furthest = std::max(furthest, own.shape.reach(direction));
  return furthest + dot(position, direction);
}

void Mover::lookAround(const Rect& area) {
  if (area.x > searched_.x && area.y > searched_.y && area.right() < searched_.right() &&
      area.bottom() < searched_.bottom())
    return;
  searched_ = grownBy(area, range_);
  obstacles_.clear();
  rigid_.space->find({.area = searched_, .seeker = &filter_, .own = &rigid_, .sensors = false}, obstacles_);
  if (passesBodies)
    std::erase_if(obstacles_, [](const Piece& piece) { return piece.part->rigid->movesItself(); });
}

template <class Visit>
void Mover::forEachPair(const Rect& area, Visit visit) {
  if (own_.empty()) return;
  const Rect near = grownBy(area, graze);
  lookAround(near);
  for (const Piece& obstacle : obstacles_) {
    if (!obstacle.bounds.overlaps(near)) continue;
    for (const Piece& own : own_) {
      if (own_.size() == 1 || canMeet(*own.part, *obstacle.part)) visit(own, obstacle);
    }
  }
}

std::optional<Bump> Mover::move(Vec2 movement, const Rigid* ignored) {
  if (movement == Vec2{}) return {};
  std::optional<Impact> first;
  const Piece* hitter = nullptr;
  const Piece* struck = nullptr;
  const double tie = graze / length(movement);
  forEachPair(sweptBy(bounds(), movement), [&](const Piece& own, const Piece& obstacle) {
    const Rigid& other = *obstacle.part->rigid;
    if (&other == ignored || (isShoved && other.is(RigidKind::dynamic) && other.entity->id != rigid_.ground))
      return;
    const auto impact = sweep(own.shape, position, movement, obstacle.shape);
    if (!impact || (first && impact->fraction > first->fraction + tie)) return;
    // Of two obstacles that are hit at once, the one that is hit more squarely counts.
    if (first && impact->fraction > first->fraction - tie &&
        dot(impact->normal - first->normal, movement) >= 0)
      return;
    if (!stops(obstacle, own.shape, position, impact->normal)) return;
    first = impact;
    hitter = &own;
    struck = &obstacle;
  });
  position += movement * (first ? first->fraction : 1);
  if (!first) return {};
  return Bump{first->fraction,
              first->normal,
              hitter->part,
              struck->part,
              meetingPoint(hitter->shape.placed(position), struck->shape, first->normal),
              struck->shape.reach(up)};
}

std::optional<Bump> Mover::hitBy(BodyPart& part, Vec2 travel) {
  const Rect area = bounds();
  if (own_.empty() || travel == Vec2{} || !part.bounds.overlaps(sweptBy(area, travel))) return {};
  std::vector<Piece> pieces;
  rigid_.space->findPieces(part, area, travel, pieces);
  // Relative to the part, the mover has moved in the opposite direction.
  std::optional<Bump> first;
  for (const Piece& obstacle : pieces) {
    for (const Piece& own : own_) {
      const Convex shape = own.shape.placed(position + travel);
      const auto impact = canMeet(*own.part, part) ? sweep(shape, -travel, obstacle.shape) : std::nullopt;
      if (!impact || (first && impact->fraction >= first->fraction) ||
          !stops(obstacle, shape, {}, impact->normal))
        continue;
      const Vec2 point =
          meetingPoint(shape.placed(travel * -impact->fraction), obstacle.shape, impact->normal);
      const double depth = dot(travel, impact->normal) * (1 - impact->fraction);
      first = Bump{impact->fraction, impact->normal, own.part, &part, point, 0, depth};
    }
  }
  return first;
}

std::optional<Bump> Mover::pressedBy(BodyPart& part, double ago, Vec2 shift, double way) {
  std::vector<Piece> pieces;
  rigid_.space->findPieces(part, grownBy(bounds(), way), {}, pieces);
  std::optional<Bump> deepest;
  for (const Piece& obstacle : pieces) {
    const Convex earlier = part.rigid->asItWas(obstacle.shape, ago).placed(shift);
    if (obstacle.oneWay || !earlier.bounds().overlaps(bounds())) continue;
    for (const Piece& own : own_) {
      const Convex shape = own.shape.placed(position);
      const Gap gap = gapBetween(shape, earlier);
      if (-gap.distance > (deepest ? deepest->depth : graze) && canMeet(*own.part, part))
        deepest =
            Bump{0, gap.normal, own.part, &part, meetingPoint(shape, earlier, gap.normal), 0, -gap.distance};
    }
  }
  return deepest;
}

bool Mover::stops(const Piece& obstacle, const Convex& own, Vec2 at, Vec2 normal) {
  return !obstacle.oneWay ||
         (facesUp(*obstacle.part, normal) && gapBetween(own, at, obstacle.shape).distance >= -sunken);
}

/// Whether the mover must resolve an overlap with this obstacle itself.
bool Mover::repels(const Piece& obstacle, const Convex& own) const {
  const Rigid& other = *obstacle.part->rigid;
  // The solver pushes dynamic bodies out, except for the one that is stood on.
  if (other.is(RigidKind::dynamic) && other.entity->id != rigid_.ground) return false;
  if (!obstacle.oneWay) return true;
  if (other.pose == other.before && lift == Vec2{}) return false;
  // A one-way platform lifts what was above it before it moved.
  const Gap gap = gapBetween(own.placed(rigid_.before.position + lift), other.asItWas(obstacle.shape, 1));
  return gap.distance >= -sunken && facesUp(*obstacle.part, gap.normal);
}

std::optional<Mover::Overlap> Mover::deepestOverlap(Vec2 at) {
  std::optional<Overlap> deepest;
  forEachPair(shiftedBy(extent_, at), [&](const Piece& own, const Piece& obstacle) {
    const Gap gap = gapBetween(own.shape, at, obstacle.shape);
    if (gap.distance < (deepest ? deepest->gap.distance : -graze) && repels(obstacle, own.shape))
      deepest = Overlap{&own.shape, &obstacle, gap};
  });
  return deepest;
}

std::vector<Rigid*> Mover::overlappedCharacters(double depth) {
  std::vector<Rigid*> found;
  forEachPair(bounds(), [&](const Piece& own, const Piece& obstacle) {
    Rigid& other = *obstacle.part->rigid;
    if (other.is(RigidKind::character) && !obstacle.oneWay && !own.part->surface.oneWay &&
        gapBetween(own.shape, position, obstacle.shape).distance < -depth)
      found.push_back(&other);
  });
  return found;
}

/// The shift that frees it, along a direction or, with none, straight out of each overlap in turn.
std::optional<Vec2> Mover::wayOut(Vec2 direction, double limit) {
  // Moving straight out of one overlap may lead back into another, but along one direction each is passed
  // only once.
  const int maxPushes = direction == Vec2{} ? 12 : 12 + static_cast<int>(std::min(limit, maxSize));
  Vec2 shift;
  for (int push = 0; push < maxPushes && length(shift) < limit; ++push) {
    const auto overlap = deepestOverlap(position + shift);
    if (!overlap) return shift;
    if (direction == Vec2{}) {
      shift -= overlap->gap.normal * overlap->gap.distance;
      continue;
    }
    // Sweeping back from beyond the obstacle finds its far side.
    const Convex& obstacle = overlap->obstacle->shape;
    const Convex own = overlap->own->placed(position + shift);
    const double beyond = obstacle.reach(direction) + own.reach(-direction) + 1;
    const auto back = sweep(own, direction * beyond, direction * -beyond, obstacle);
    if (!back) break;
    shift += direction * (beyond * (1 - back->fraction));
  }
  return {};
}

/// Whether a shift leads into something static that it does not overlap already. A mover that is inside
/// static shapes may leave through any of them.
bool Mover::isBarred(Vec2 shift) {
  std::vector<const BodyPart*> holders;
  std::vector<const BodyPart*> met;
  forEachPair(sweptBy(bounds(), shift), [&](const Piece& own, const Piece& obstacle) {
    const Rigid& other = *obstacle.part->rigid;
    if (obstacle.oneWay || other.movesItself() || other.pose != other.before) return;
    const Convex shape = own.shape.placed(position);
    if (gapBetween(shape, obstacle.shape).distance < -sunken)
      holders.push_back(obstacle.part);
    else if (sweep(shape, shift, obstacle.shape, sunken))
      met.push_back(obstacle.part);
  });
  for (const BodyPart* holder : holders) {
    if (!holder->rigid->isMobile) return false;
    std::erase(met, holder);
  }
  return !met.empty();
}

bool Mover::escape(double further) {
  const auto overlap = deepestOverlap(position);
  if (!overlap) return true;
  double limit = extent_.width + extent_.height + further + length(overlap->obstacle->part->rigid->travel());
  Vec2 best;
  // The nearest way out of one tile often leads into the next, so the four straight ways are tried too.
  for (const Vec2 direction : {Vec2{0, -1}, Vec2{}, Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, 1}}) {
    if (const auto shift = wayOut(direction, limit); shift && !isBarred(*shift)) {
      best = *shift;
      limit = length(best) - graze;
    }
  }
  position += best;
  return best != Vec2{};
}

}  // namespace orrery
