#include "core/engine/hit_areas.h"
#include "core/engine/module.h"
#include "core/scene/extension_points.h"
#include "core/scene/shape.h"
#include "modules/maps/levels/level.h"
#include "modules/maps/tile_map.h"
#include "modules/physics/character.h"
#include "modules/physics/joint.h"
#include "modules/physics/physics.h"
#include "modules/physics/shapes/collision_shape.h"

namespace orrery {
namespace {

/// Keeps the arithmetic of a push finite.
constexpr double maxImpulse = 1e30;
/// A query first applies pending changes to bodies, which a replay must do at the same moment.
constexpr const char* catchUp = "physics.catchUp";

Status applyImpulse(Physics& physics, Node& entity, Vec2 impulse, std::optional<Vec2> point) {
  return physics.applyImpulse(entity, impulse, point);
}

Status applyAngularImpulse(Physics& physics, Node& entity, double impulse) {
  return physics.applyImpulse(entity, {}, {}, impulse);
}

// A force becomes one tick's impulse at once, so a save holds all of it in the velocity.
Status applyForce(const Engine& engine, Physics& physics, Node& entity, Vec2 force,
                  std::optional<Vec2> point) {
  return physics.applyImpulse(entity, force * engine.stepSeconds(), point, 0, true);
}

Status applyTorque(const Engine& engine, Physics& physics, Node& entity, double torque) {
  return physics.applyImpulse(entity, {}, {}, torque * engine.stepSeconds(), true);
}

/// Earlier recordings hold a force as the impulse that it gave, from which it cannot be worked out exactly.
Status replayPush(Physics& physics, Node& entity, Vec2 impulse, double angularImpulse,
                  std::optional<Vec2> point, bool isForce) {
  return physics.applyImpulse(entity, impulse, point, angularImpulse, isForce);
}

void addBodyMethods(ComponentEntry& body) {
  const auto push = [](const char* name) { return argument(name).range(-maxImpulse, maxImpulse); };
  constexpr Argument point = argument("point").range(-maxDistance, maxDistance);
  body.method<&applyImpulse>("applyImpulse",
                             "Changes the velocity at once, by the impulse over the mass. At a point of the "
                             "scene away from the centre, it spins a body too.",
                             push("impulse"), point);
  body.method<&applyForce>("applyForce", "Pushes for one tick.", push("force"), point);
  body.method<&applyAngularImpulse>("applyAngularImpulse", "Changes the spin at once.", push("impulse"));
  body.method<&applyTorque>("applyTorque", "Turns it clockwise for one tick.", push("torque"));
  body.method<&Physics::massOf>(
          "getMass", "`Body.mass` if that is set, or else its colliders' density times their area.")
      .startsWith(catchUp);
}

/// One that is weightless or passes through walls, as a bullet mostly is, can do without the ground.
constexpr Footing bodyFooting{[](const World& world, const Row& row) {
  const auto* collider = world.get<Collider>(*row.owner);
  return row.as<Body>().type == BodyType::dynamic && row.as<Body>().gravityScale != 0 &&
         (collider == nullptr || !collider->sensor);
}};

constexpr Footing colliderFooting{.reach = [](const Row& row) {
  const Rect box = row.as<Collider>().ownBounds();
  const Vec2 corner{std::max(-box.x, box.right()), std::max(-box.y, box.bottom())};
  return length(row.as<Collider>().offset) + length(corner);
}};

bool isInCollider(const World& world, const Row& row, Vec2 point) {
  const Node& entity = *row.owner;
  // Tiles take the place of a Collider on the same entity.
  if (world.has<TileMap>() && world.row<TileMap>(entity) != nullptr) return false;
  const auto* collider = &row.as<Collider>();
  point -= collider->offset;
  if (collider->shape >= ColliderShape::polygon) {
    const auto* shape = collider->points.items().empty() ? world.get<Shape>(entity) : nullptr;
    const bool closed = collider->shape == ColliderShape::polygon;
    return isOnPath(point, (shape != nullptr ? shape->points : collider->points).items(), closed,
                    closed ? 0 : leastReach);
  }
  const Rect box = CollisionShape::of(world, entity, *collider, {}).box;
  if (collider->shape == ColliderShape::box) return isInBox(point, box);
  return isInCapsule(point - Vec2{box.x, box.y} - box.size() / 2, box.size() / 2);
}

constexpr HitTest colliderHits{.collides = isInCollider};
constexpr DragListener bodiesStayInHand{
    [](World& world, const Node& entity) { world.service<Physics>().hold(entity); }};

/// One at a time, since a hook may destroy what the next contact is about.
bool deliverContact(Schedule& schedule, Physics& physics) {
  Contact contact;
  if (!physics.nextContact(contact)) return false;
  schedule.deliverContact(std::move(contact));
  return true;
}

Status checkLayerNames(const Value& layers, const ValueSource& /*source*/) {
  for (const Value& layer : layers.items()) {
    if (layer.string().empty())
      return fail(Code::invalidValue, "A collision layer must be text that is not empty, not ",
                  layer.describe(), ".");
  }
  return {};
}

constexpr auto queryKeys =
    fields(Field{.name = "layers", .doc = "The collision layers to look in; by default all."}
               .listOf(FieldType::json)
               .checkedBy(checkLayerNames)
               .declaredAs("readonly string[]"),
           Field{.name = "sensors", .doc = "Whether sensors are found too.", .type = FieldType::boolean},
           Field{.name = "ignore",
                 .doc = "Leaves out the colliders on this entity and below it.",
                 .type = FieldType::entity}
               .declaredAs("Entity | null"));
constexpr OptionsType queryOptions{"QueryOptions", "For a scene's `raycast`, `queryPoint` and `queryArea`.",
                                   queryKeys};

Result<QueryFilter> filterFrom(const World& world, const Value& given) {
  if (given.isNull()) return QueryFilter{};
  ORRERY_ASSIGN(const Value options, parseOptions(queryOptions, given, "A query's options"));
  const Node* ignored = world.find(options["ignore"].referenced());
  if (ignored != nullptr && !ignored->is(NodeKind::entity))
    return fail(Code::invalidValue, "What a query ignores must be an entity, not ", world.label(*ignored),
                ".");
  return QueryFilter{options["layers"], options["sensors"].boolean(), ignored};
}

/// A RayHit as the host reads it. The entities are addresses.
struct RayHitNumbers {
  double entity, collider, x, y, normalX, normalY, distance;
};

Result<const RayHitNumbers*> raycast(const World& world, Physics& physics, const Node& scene, Vec2 from,
                                     Vec2 to, const Value& options) {
  static RayHitNumbers found;
  ORRERY_ASSIGN(const QueryFilter filter, filterFrom(world, options));
  const auto hit = physics.raycast(scene, from, to, filter);
  if (!hit) return static_cast<const RayHitNumbers*>(nullptr);
  found = {static_cast<double>(addressOf(hit->entity)),
           static_cast<double>(addressOf(hit->collider)),
           hit->point.x,
           hit->point.y,
           hit->normal.x,
           hit->normal.y,
           hit->distance};
  return &std::as_const(found);
}

/// A list that ends with a null.
Result<Node* const*> queryArea(const World& world, Physics& physics, const Node& scene, Vec2 corner,
                               Vec2 size, double radius, const Value& options) {
  static std::vector<Node*> found;
  ORRERY_ASSIGN(const QueryFilter filter, filterFrom(world, options));
  found = physics.queryArea(scene, {corner.x, corner.y, size.x, size.y}, radius, filter);
  found.push_back(nullptr);
  return std::as_const(found).data();
}

/// Doubles: for each shape the number of points, its kind, its radius and the points; then a 0.
const double* debugShapes(Physics& physics, const Node& scene, Vec2 corner, Vec2 size) {
  static std::vector<double> numbers;
  numbers.clear();
  for (const DebugShape& shape : physics.debugShapes(scene, {corner.x, corner.y, size.x, size.y})) {
    for (const double each :
         {static_cast<double>(shape.points.size()), static_cast<double>(shape.kind), shape.radius})
      numbers.push_back(each);
    for (const Vec2 point : shape.points) {
      numbers.push_back(point.x);
      numbers.push_back(point.y);
    }
  }
  numbers.push_back(0);
  return numbers.data();
}

void shareConstants(Module& module) {
  using Hit = RayHitNumbers;
  module.constants("RayHitAt", Value::object({ORRERY_AT(Hit, entity), ORRERY_AT(Hit, collider),
                                              ORRERY_AT(Hit, x), ORRERY_AT(Hit, y), ORRERY_AT(Hit, normalX),
                                              ORRERY_AT(Hit, normalY), ORRERY_AT(Hit, distance)}));
  module.constants("debugShapeKinds", nameList(DebugShape::kindNames));
  module.constants("maxDistance", maxDistance);
}

}  // namespace

void installPhysics(Module& module) {
  addBodyMethods(module.component<Body>().with(bodyFooting));
  module.component<Collider>().with(colliderHits).with(colliderFooting);
  addBodyMethods(module.component<Character>().with(walksOnGround));
  module.component<Joint>();
  module.savedService<Physics>("physics");
  module.extend(bodiesStayInHand);

  module.step<&Physics::beginMoves>(Stage::beforeMoves);
  module.step<&Physics::step>(Stage::simulate);
  module.step<&deliverContact>(Stage::contacts, WhilePaused::runs);
  module.step<&Physics::catchUp>(Stage::end, WhilePaused::runs);

  module.function<&Physics::catchUp>("catchUpPhysics").recordedAs(catchUp);
  module.function<&replayPush>("replayPush", "entity impulse angularImpulse point isForce")
      .recordedAs("physics.push");
  module.function<&raycast>("raycast", "scene from to options");
  module.function<&queryArea>("queryArea", "scene corner size radius options");
  module.function<&debugShapes>("debugShapes", "scene corner size");
  module.options(queryOptions);
  shareConstants(module);
}

}  // namespace orrery
