#include "modules/physics/admission.h"

#include "core/scene/shape.h"
#include "modules/maps/tile_map.h"
#include "modules/physics/character.h"
#include "modules/physics/ranges.h"
#include "modules/physics/shapes/collision_shape.h"

namespace orrery {
namespace {

template <class Visit>
void forEachLayer(const Collider& collider, Visit visit) {
  visit(std::string_view(collider.layer));
  for (const Value* list : {&collider.collidesWith, &collider.ignores}) {
    for (const Value& name : list->items()) visit(name.string());
  }
}

}  // namespace

/// What physics would see of an entity.
struct Admission::Candidate {
  Pose local{};
  const Collider* collider = nullptr;
  const Shape* shape = nullptr;
  const TileMap* tiles = nullptr;
  bool isBody = false;

  [[nodiscard]] bool matters() const {
    return collider != nullptr || isBody || (tiles != nullptr && tiles->solid);
  }

  [[nodiscard]] Status checkPlace(const Pose& parent) const {
    if (!matters()) return {};
    const Pose pose = compose(parent, local);
    if (!isWithinReach(pose)) {
      return fail(Code::limitExceeded, "The position and rotation of an entity with physics must be within ",
                  maxDistance, ".");
    }
    if (tiles != nullptr) return tiles->solid ? checkTileScale(pose.scale) : Status();
    if (collider == nullptr) return {};
    return checkReach(collider->ownBounds(), compose({.scale = pose.scale}, {collider->offset}));
  }

  /// A collider's own points are checked with its other fields. It is no error if the points have not been
  /// set yet.
  [[nodiscard]] Status checkShapePoints() const {
    const bool borrows = collider != nullptr && collider->shape >= ColliderShape::polygon &&
                         tiles == nullptr && collider->points.items().empty() && shape != nullptr &&
                         !shape->points.items().empty();
    Status status = borrows ? checkPoints(collider->shape, pointsIn(shape->points)) : Status();
    if (!status) status.error().text += " It has none of its own, and takes those of the Shape.";
    return status;
  }
};

Admission::Candidate Admission::candidateOf(const Node* entity, std::span<const Record> records) const {
  const auto find = [&]<class T>(const T*& found) {
    found = entity != nullptr ? world_.get<T>(*entity) : nullptr;
    for (const Record& record : records) {
      if (&record.type() == &world_.type<T>()) found = static_cast<const T*>(record.data());
    }
    return found != nullptr;
  };
  Candidate candidate;
  const Transform* transform = nullptr;
  const Body* body = nullptr;
  const Character* character = nullptr;
  find(candidate.collider);
  find(candidate.shape);
  if (world_.has<TileMap>()) find(candidate.tiles);
  candidate.isBody = find(body) || find(character);
  if (find(transform)) candidate.local = transform->pose();
  return candidate;
}

Status Admission::checkLayers(std::span<const Collider* const> colliders,
                              const std::set<const Node*>& replaced) {
  Names added;
  const auto findAdded = [&](const Names& known) {
    added.clear();
    for (const Collider* collider : colliders) {
      forEachLayer(*collider, [&](std::string_view name) {
        if (!known.contains(name)) added.emplace(name);
      });
    }
    return added.empty() || known.size() + added.size() <= maxLayers;
  };
  if (isStale_ || !findAdded(layers_)) {
    // Only now is it worth finding out which names are still in use.
    Names staying;
    layers_.clear();
    isStale_ = false;
    world_.pool<Collider>().forEach([&](const Row& row) {
      if (!row.is(Row::onEntity) || row.is(Row::removed) || !row.owner->alive()) return;
      forEachLayer(row.as<Collider>(), [&](std::string_view name) {
        if (!layers_.contains(name)) layers_.emplace(name);
        if (!staying.contains(name) && !replaced.contains(row.owner)) staying.emplace(name);
      });
    });
    const auto isInUse = [&](const std::string& name) { return layers_.contains(name); };
    if (!findAdded(staying) && !std::ranges::all_of(added, isInUse)) {
      return fail(Code::limitExceeded, "Colliders can name at most ", maxLayers,
                  " collision layers at a time, and with ",
                  inQuotes(*std::ranges::find_if_not(added, isInUse)), " they would name ",
                  staying.size() + added.size(), ".");
    }
    // Layers that are being replaced may go out of use, and must not count as known.
    isStale_ = staying.size() != layers_.size();
  }
  layers_.merge(added);
  return {};
}

bool Admission::mayRefuse(const Blueprint& blueprint) const {
  return candidateOf(nullptr, blueprint.components).matters();
}

Status Admission::checkSpawn(const Blueprint& blueprint, const Node& parent) {
  const Candidate candidate = candidateOf(nullptr, blueprint.components);
  if (!candidate.matters()) return {};
  ORRERY_TRY(candidate.checkPlace(parent.is(NodeKind::entity) ? worldPose(parent) : Pose()));
  ORRERY_TRY(candidate.checkShapePoints());
  return candidate.collider != nullptr ? checkLayers(std::array{candidate.collider}) : Status();
}

Status Admission::checkScene(const ScenePlan& plan, bool overwrites) {
  ORRERY_TRY(checkGravity(plan.settings.gravity));
  std::vector<Pose> poses;
  std::vector<const Collider*> colliders;
  std::set<const Node*> replaced;
  for (const ScenePlan::Item& item : plan.items) {
    const Node* old = overwrites ? world_.find(item.fileId) : nullptr;
    const Pose parent = old != nullptr                      ? parentPose(*old)
                        : item.parent == ScenePlan::inScene ? Pose()
                                                            : poses[item.parent];
    const Candidate candidate = candidateOf(nullptr, item.blueprint.components);
    poses.push_back(compose(parent, candidate.local));
    if (old != nullptr) replaced.insert(old);
    if (candidate.collider != nullptr) colliders.push_back(candidate.collider);
    Status status = candidate.checkPlace(parent);
    if (status) status = candidate.checkShapePoints();
    if (status) continue;
    const std::string label =
        item.name.empty() ? concat(static_cast<uint32_t>(item.fileId)) : inQuotes(item.name);
    status.error().text.insert(0, concat("On the entity ", label, ": "));
    return status;
  }
  return checkLayers(colliders, replaced);
}

Status Admission::checkAddition(const Node& node, const ComponentType& type, const Value& values) {
  if (!node.is(NodeKind::entity) || World::row(node, type) != nullptr) return {};
  const std::array watched{&world_.type<Collider>(), &world_.type<Shape>(), &world_.type<Body>(),
                           &world_.type<Character>()};
  const bool isWatched = std::ranges::find(watched, &type) != watched.end() ||
                         (world_.has<TileMap>() && &type == &world_.type<TileMap>());
  if (!isWatched && type.needs.empty()) return {};
  Blueprint blueprint;
  const auto record = blueprint.include(type, world_.schema);
  if (!record || (isWatched && !(*record)->setAll(values, {}, world_.schema.assetPaths))) return {};
  std::erase_if(blueprint.components,
                [&](const Record& each) { return World::row(node, each.type()) != nullptr; });
  const Candidate candidate = candidateOf(&node, blueprint.components);
  ORRERY_TRY(candidate.checkPlace(parentPose(node)));
  if (isWatched) ORRERY_TRY(candidate.checkShapePoints());
  return candidate.collider != nullptr ? checkLayers(std::array{candidate.collider}) : Status();
}

Status Admission::checkWrite(const Row& row, const Value& values) {
  const ComponentType& type = world_.pool(row.type).type();
  const Node& node = *row.owner;
  const bool isScene = &type == &world_.type<Scene>();
  const bool isCollider = &type == &world_.type<Collider>();
  const bool isPlace = &type == &world_.type<Transform>();
  const bool changesPoints = (isCollider || &type == &world_.type<Shape>()) &&
                             (values.find("points") != nullptr || values.find("shape") != nullptr);
  const bool isWatched = isScene ? values.find("gravity") != nullptr
                                 : (isCollider || isPlace || changesPoints) && node.is(NodeKind::entity) &&
                                       candidateOf(&node, {}).matters();
  if (!isWatched) return {};
  Record written(type, row.data());
  if (!written.setAll(values, {}, world_.schema.assetPaths)) return {};
  if (isScene) return checkGravity(written.as<Scene>().gravity);
  const Candidate candidate = candidateOf(&node, {&written, 1});
  if (changesPoints) {
    ORRERY_TRY(written.validate());
    ORRERY_TRY(candidate.checkShapePoints());
  }
  // An entity that is already past a limit must still accept writes, so that it can be fixed a field at a
  // time.
  if (const Pose parent = parentPose(node); candidateOf(&node, {}).checkPlace(parent))
    ORRERY_TRY(candidate.checkPlace(parent));
  return isCollider ? checkLayers(std::array{candidate.collider}, {&node}) : Status();
}

std::optional<double> Admission::largestUnchecked(const ComponentType& type, const Field& field) const {
  // A size and a scale that are both within these are within the limit together.
  constexpr double largestSize = maxSize / maxTileScale;
  if (&type == &world_.type<Scene>() && field.name == "gravity") return maxGravity / 2;
  if (&type == &world_.type<Transform>() && field.name != "z")
    return field.name == "scale" ? maxTileScale : maxDistance / 4;
  if (&type != &world_.type<Collider>()) return {};
  if (field.name == "shape") return static_cast<double>(ColliderShape::capsule);
  if (field.name == "size" || field.name == "radius" || field.name == "offset") return largestSize;
  return {};
}

}  // namespace orrery
