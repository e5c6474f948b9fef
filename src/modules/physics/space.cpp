#include "modules/physics/space.h"

#include "modules/physics/by_id.h"
#include "modules/physics/solver/solver.h"

namespace orrery {
namespace {

/// Bodies that rest on something are up to this far from it, in pixels.
constexpr double nearby = 1;
/// The longest usual movement in a tick, in pixels. A longer one may turn out to be a teleport.
constexpr double usualStride = 64;

b2AABB toBox2d(const Rect& area) {
  return {toBox2d(Vec2{area.x, area.y}), toBox2d(Vec2{area.right(), area.bottom()})};
}

struct Collector {
  const b2DynamicTree& tree;
  std::vector<Part*>& found;

  bool QueryCallback(int32_t proxy) {
    found.push_back(static_cast<Part*>(tree.GetUserData(proxy)));
    return true;
  }
};

}  // namespace

Space::Space(Node& owner) : scene(owner) {}
Space::~Space() = default;

void Space::noteChange(const Part& part) {
  stir(*part.rigid);
  if (!part.rigid->isMobile || part.tiles != nullptr) disturb(part.bounds);
}

void Space::insert(Part& part) {
  if (part.pieces.empty() && part.tiles == nullptr) return;
  part.covered = part.bounds = part.rigid->toScene(part.extent);
  part.proxy = treeFor(part).CreateProxy(toBox2d(part.bounds), &part);
  if (part.tiles != nullptr) tileParts.push_back(&part);
  if (part.isHollow()) ++hollowCount;
  hasNewHollows |= part.isHollow() && !part.rigid->movesItself();
  noteChange(part);
}

void Space::remove(Part& part) {
  if (part.proxy < 0) return;
  treeFor(part).DestroyProxy(std::exchange(part.proxy, -1));
  if (part.tiles != nullptr) std::erase(tileParts, &part);
  if (part.isHollow()) --hollowCount;
  noteChange(part);
}

void Space::moved(Rigid& rigid) {
  for (Part* part : rigid.parts) {
    if (part->proxy < 0) continue;
    const Rect old = std::exchange(part->bounds, rigid.toScene(part->extent));
    part->covered = part->bounds;
    // Including a usual movement now saves `noteCovered` from moving the proxy again.
    const Vec2 travel = rigid.travel();
    const bool isUsual = std::abs(travel.x) + std::abs(travel.y) <= usualStride;
    treeFor(*part).MoveProxy(part->proxy, toBox2d(isUsual ? sweptBy(part->bounds, -travel) : part->bounds),
                             toBox2d(travel));
    if (part->tiles != nullptr || !rigid.isMobile) disturb(around(old, part->bounds));
  }
}

void Space::noteCovered(Rigid& rigid) {
  if (rigid.pose == rigid.before && rigid.trajectory.legs().empty()) return;
  const double detour = rigid.detour();
  for (Part* part : rigid.parts) {
    if (part->proxy < 0) continue;
    // A rotating part does its own search for what it swept through.
    part->covered = grownBy(sweptBy(part->bounds, -rigid.travel()), detour);
    b2DynamicTree& tree = treeFor(*part);
    if (!tree.GetFatAABB(part->proxy).Contains(toBox2d(part->covered)))
      tree.MoveProxy(part->proxy, toBox2d(part->covered), {0, 0});
  }
}

void Space::stir(Rigid& rigid) {
  if (!std::exchange(rigid.isStirred, true)) stirred_.push_back(&rigid);
}

std::vector<Rigid*> Space::takeStirred() {
  for (const Rect& area : disturbed_) {
    for (const Part* part : findParts({.area = grownBy(area, nearby)})) {
      if (part->rigid->isMobile) stir(*part->rigid);
    }
  }
  disturbed_.clear();
  std::erase_if(stirred_, [](const Rigid* rigid) { return rigid->entity == nullptr; });
  for (const auto& rigid : retired_) {
    if (rigid->body != nullptr) solver->remove(*rigid);
  }
  retired_.clear();
  for (Rigid* rigid : stirred_) rigid->isStirred = false;
  sortById(stirred_);
  return std::exchange(stirred_, {});
}

const std::vector<Part*>& Space::findParts(const Search& search) {
  const Rect area = grownBy(sweptBy(search.area, search.movement), graze);
  foundParts_.clear();
  const auto collect = [&](const b2DynamicTree& tree) {
    Collector collector{tree, foundParts_};
    tree.Query(&collector, toBox2d(area));
  };
  if (search.solids) collect(solids_);
  if (search.sensors) collect(sensors_);
  std::erase_if(foundParts_, [&](const Part* part) {
    return !(search.wholeTick ? part->covered : part->bounds).overlaps(area) ||
           (part->surface.layer & search.layers).none() ||
           (search.seeker != nullptr && !canMeet(*search.seeker, *part)) ||
           (search.ignored != nullptr && part->entity->isWithin(*search.ignored));
  });
  sortById(foundParts_);
  return foundParts_;
}

void Space::find(const Search& search, std::vector<Piece>& out) {
  for (Part* part : findParts(search)) findPieces(*part, grownBy(search.area, graze), search.movement, out);
}

void Space::findPieces(Part& part, const Rect& area, Vec2 movement, std::vector<Piece>& out) {
  if (part.tiles != nullptr) return findTiles(part, area, movement, out);
  const Rect swept = sweptBy(area, movement);
  for (const Convex& piece : part.pieces) {
    const Convex shape = piece.placed(part.rigid->pose.position, part.rigid->pose.rotation);
    if (const Rect bounds = shape.bounds(); bounds.overlaps(swept))
      out.push_back({shape, bounds, &part, part.surface.oneWay});
  }
}

void Space::findTiles(Part& part, const Rect& area, Vec2 movement, std::vector<Piece>& out) {
  const Rect swept = sweptBy(area, movement);
  if (!swept.overlaps(part.bounds)) return;
  // The box around a long diagonal would hold most of the map.
  if (std::min(std::abs(movement.x), std::abs(movement.y)) > 64 + area.width + area.height) {
    findTiles(part, area, movement / 2, out);
    findTiles(part, shiftedBy(area, movement / 2), movement / 2, out);
    return;
  }
  const Rigid& rigid = *part.rigid;
  foundTiles_.clear();
  part.tiles->piecesIn(rigid.fromScene(swept), foundTiles_);
  for (const TilePiece& tile : foundTiles_) {
    const Convex shape = tile.shape.placed(rigid.pose.position, rigid.pose.rotation);
    out.push_back({shape, shape.bounds(), &part, tile.oneWay || part.surface.oneWay});
  }
}

}  // namespace orrery
