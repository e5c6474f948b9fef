// The half of BodySync that follows colliders and tile maps.

#include "modules/physics/admission.h"
#include "modules/physics/body_sync.h"
#include "modules/physics/ranges.h"

namespace orrery {
namespace {

/// Takes a part out of its space and the solver, to be changed or dropped.
void withdraw(BodyPart& part) {
  part.rigid->space->remove(part);
  part.rigid->discardFixtures(part);
}

}  // namespace

LayerMask BodySync::findLayer(std::string_view name) const {
  const auto found = std::ranges::find(layerNames_, name);
  return found == layerNames_.end() ? LayerMask() : LayerMask().set(found - layerNames_.begin());
}

/// The bit of a layer. If it must, it reuses the bit of a name that is no longer in use, but none of `kept`.
/// Empty if all bits are in use.
LayerMask BodySync::requireLayer(std::string_view name, LayerMask kept) {
  if (const LayerMask known = findLayer(name); known.any()) {
    takenLayers_ |= known;
    return known;
  }
  if (takenLayers_.all()) {
    takenLayers_ = kept;
    for (const Slot& slot : slots_) {
      // One that is still queued will ask for its layers again.
      if (slot.part != nullptr && !slot.isQueued) takenLayers_ |= slot.part->surface.named;
    }
  }
  size_t bit = 0;
  while (bit < takenLayers_.size() && takenLayers_[bit]) ++bit;
  if (bit == takenLayers_.size()) return {};
  if (bit == layerNames_.size()) layerNames_.emplace_back();
  layerNames_[bit] = name;
  takenLayers_.set(bit);
  return LayerMask().set(bit);
}

Surface BodySync::surfaceOf(Node& entity, const Collider& collider) {
  Surface surface{collider.friction, collider.restitution, collider.density, collider.sensor,
                  collider.oneWay};
  bool isFull = false;
  const auto bitOf = [&](std::string_view name) {
    const LayerMask bit = requireLayer(name, surface.named);
    surface.named |= bit;
    isFull |= bit.none();
    return bit;
  };
  const auto maskOf = [&](const Value& names) {
    LayerMask mask;
    for (const Value& name : names.items()) mask |= bitOf(name.string());
    return mask;
  };
  Filter& filter = surface.filter;
  filter.layer = bitOf(collider.layer);
  filter.meets = collider.collidesWith.items().empty() ? ~LayerMask() : maskOf(collider.collidesWith);
  filter.meets &= ~maskOf(collider.ignores);
  // Only a save from a release without this limit can name so many layers.
  check(entity, Fault::layers,
        isFull ? fail(Code::limitExceeded, "Colliders can name at most ", Admission::maxLayers,
                      " collision layers.")
               : Status());
  return surface;
}

void BodySync::refreshPart(Node& entity) {
  const Node* host = hostOf(entity);
  Rigid* rigid = host != nullptr ? rigidOf(*host) : nullptr;
  const Row* tileMap = solidTiles(entity);
  if (const BodyPart* old = slotOf(entity).part.get()) {
    if (old->rigid != rigid || (old->tiles != nullptr) != (tileMap != nullptr)) dropPart(entity);
  }
  if (rigid == nullptr) return;

  auto& part = slotOf(entity).part;
  const bool isNew = part == nullptr;
  if (isNew) {
    part = std::make_unique<BodyPart>(
        BodyPart{.entity = &entity, .id = entity.id, .rigidId = host->id, .rigid = rigid});
    const auto later =
        std::ranges::find_if(rigid->parts, [&](BodyPart* each) { return each->entity->id > entity.id; });
    rigid->parts.insert(later, part.get());
  }
  static const Collider plain;
  const Row* row = shown<Collider>(entity);
  const Collider& collider = row != nullptr ? row->as<Collider>() : plain;
  Surface surface = surfaceOf(entity, collider);
  surface.filter.isPassive = surface.sensor && !slotOf(entity).listens && !slotOf(*host).listens;
  if (tileMap != nullptr) return refreshTiles(*part, surface, *tileMap);
  refreshShape(*part, surface, CollisionShape::of(world_, entity, collider, rigid->placeOf(entity)), isNew);
}

void BodySync::refreshShape(BodyPart& part, const Surface& surface, CollisionShape collisionShape,
                            bool isNew) {
  if (!isNew && surface == part.surface && collisionShape == part.collisionShape) return;
  withdraw(part);
  part.surface = surface;
  part.collisionShape = std::move(collisionShape);
  auto pieces = part.collisionShape.pieces();
  part.pieces = pieces ? std::move(*pieces) : std::vector<Convex>();
  check(*part.entity, Fault::collisionShape, pieces.takeStatus());
  for (const Convex& piece : part.pieces)
    part.extent = &piece == part.pieces.data() ? piece.bounds() : around(part.extent, piece.bounds());
  part.rigid->space->insert(part);
}

void BodySync::refreshTiles(BodyPart& part, const Surface& surface, const Row& tileMap) {
  Rigid& rigid = *part.rigid;
  const Vec2 scale = rigid.pose.scale;
  if (part.tiles != nullptr && part.tiles->isFor(tileMap, scale) && surface == part.surface) {
    std::vector<Rect> edited;
    part.tiles->takeEdits(edited);
    rigid.space->hasNewHollows |= !edited.empty();
    for (const Rect& area : edited) {
      rigid.space->disturb(rigid.toScene(area), part);
      rigid.space->reopenJoins(part, rigid.toScene(area));
    }
    const Rect old = std::exchange(part.extent, part.tiles->bounds());
    if (old != part.extent) rigid.space->moved(rigid);
    return;
  }
  const double least = std::min(std::abs(scale.x), std::abs(scale.y));
  const bool isUsable = check(*part.entity, Fault::collisionShape, checkTileScale(scale));
  if (!isUsable || least < 1e-3 || !TileMapView::of(tileMap.as<TileMap>(), assets_))
    return dropPart(*part.entity);
  withdraw(part);
  part.surface = surface;
  part.collisionShape.place.scale = scale;
  part.tiles = std::make_unique<Tiles>(tileMap, assets_, scale);
  part.extent = part.tiles->bounds();
  rigid.space->insert(part);
}

void BodySync::dropPart(Node& entity) {
  const std::unique_ptr<BodyPart> part = std::move(slotOf(entity).part);
  if (part == nullptr) return;
  withdraw(*part);
  std::erase(part->rigid->parts, part.get());
}

}  // namespace orrery
