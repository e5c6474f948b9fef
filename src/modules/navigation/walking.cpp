#include "modules/navigation/walking.h"

#include "core/scene/glides.h"
#include "core/scene/warnings.h"
#include "modules/navigation/walker.h"
#include "modules/physics/character.h"
#include "modules/physics/collider.h"

namespace orrery {
namespace {

constexpr double plainRadius = 4;
/// In pixels: how near counts as there, for what physics moves and for touching a target.
constexpr double nearEnough = 0.5;

/// An entity's Collider, in the scene.
struct Footprint {
  Vec2 position;
  Vec2 centre;
  /// 0 if it has none.
  Vec2 halfSize{};
  bool isRound = true;

  /// The furthest that it reaches from its centre.
  [[nodiscard]] double reach() const { return isRound ? std::max(halfSize.x, halfSize.y) : length(halfSize); }
};

Footprint footprintOf(const World& world, const Node& entity) {
  const Pose pose = worldPose(entity);
  const Collider* collider = world.has<Collider>() ? world.get<Collider>(entity) : nullptr;
  if (collider == nullptr) return {pose.position, pose.position};
  const bool hasPoints = collider->shape >= ColliderShape::polygon && !collider->points.items().empty();
  const Rect box = hasPoints ? collider->ownBounds() : collider->box(world, entity);
  Vec2 half = box.size() / 2;
  const Vec2 centre = pose.apply(collider->offset + Vec2{box.x, box.y} + half);
  const bool isCircle = collider->shape == ColliderShape::circle;
  if (isCircle) half.x = half.y = collider->radius > 0 ? collider->radius : std::min(half.x, half.y);
  half = half * Vec2{std::abs(pose.scale.x), std::abs(pose.scale.y)};
  if (!isCircle && pose.rotation != 0)
    half = Matrix::of(Pose{.rotation = pose.rotation}).bounds({0, 0, half.x, half.y}).size();
  return {pose.position, centre, half, isCircle};
}

/// The Character or Body by which physics moves the entity, if any.
Row* moverOf(const World& world, const Node& entity) {
  if (!world.has<Character>()) return nullptr;
  if (Row* row = world.row<Character>(entity); row != nullptr && row->is(Row::running)) return row;
  Row* row = world.row<Body>(entity);
  return row != nullptr && row->is(Row::running) && row->as<Body>().type != BodyType::fixed ? row : nullptr;
}

void setVelocity(World& world, Row& mover, Vec2 velocity) {
  const bool isCharacter = mover.type == world.type<Character>().index;
  Vec2& held = isCharacter ? mover.as<Character>().velocity : mover.as<Body>().velocity;
  if (std::exchange(held, velocity) != velocity) world.pool(mover.type).mark(mover);
}

void warnOfMap(World& world, const Node& entity, const Node& map) {
  auto& warnings = world.service<Warnings>();
  if ((world.has<TileMap>() && world.row<TileMap>(map) != nullptr) ||
      !warnings.isNew(concat("map ", world.label(map))))
    return;
  warnings.add(world, entity,
               fail(Code::invalidValue, "Walker.map is ", world.label(map), ", which has no TileMap."));
}

/// Writes what the tick has decided to the Walker and to what moves it.
void carryOut(World& world, const Agent& agent, double dt) {
  Walker& walker = agent.row->as<Walker>();
  const Node& entity = *agent.row->owner;
  const Vec2 step = agent.step;
  const Vec2 velocity = step / dt;
  if (Row* mover = moverOf(world, entity)) {
    // An idle walker leaves the velocity to others, once it has stopped.
    if (agent.hasGoal() || velocity != walker.velocity || velocity != Vec2{})
      setVelocity(world, *mover, velocity);
  } else if (step != Vec2{}) {
    const Pose parent = parentPose(entity);
    const Vec2 stride = parent.unscale(rotated(step, -parent.rotation));
    auto& glides = world.service<Glides>();
    const Pose next{glides.headingOf(entity) + stride};
    if (isFinite(next)) glides.move(entity, next.position, stride);
  }

  const bool arrived = agent.hasGoal() ? agent.isAtGoal : walker.reached.has_value();
  const std::optional<Vec2> reached = !agent.hasGoal() ? walker.reached
                                      : arrived        ? agent.destination
                                                       : std::nullopt;
  if (arrived && (!walker.arrived || reached != walker.reached) && !walker.message.empty())
    world.messages.push_back({entity.id, walker.message, Value()});
  const bool endsTrip = arrived && agent.destination;
  if (!endsTrip && walker.velocity == velocity && walker.arrived == arrived && walker.reached == reached &&
      walker.blocked == agent.isBlocked)
    return;
  if (endsTrip) walker.destination = Value();
  walker.velocity = velocity;
  walker.arrived = arrived;
  walker.reached = reached;
  walker.blocked = agent.isBlocked;
  world.pool<Walker>().mark(*agent.row);
}

}  // namespace

void Walking::plan(World& world, Row& row, double dt) {
  const auto& walker = row.as<Walker>();
  const Node& entity = *row.owner;
  Footprint own = footprintOf(world, entity);
  if (walker.radius > 0 || own.halfSize == Vec2{}) {
    own.halfSize.x = own.halfSize.y = walker.radius > 0 ? walker.radius : plainRadius;
  }
  if (!(length(own.centre) + own.reach() < maxDistance)) return;
  Agent& agent = agents_.emplace_back(Agent{.row = &row,
                                            .scene = entity.scene()->id,
                                            .centre = own.centre,
                                            .radius = std::max(own.halfSize.x, own.halfSize.y),
                                            .speed = walker.speed,
                                            .keepsApart = walker.keepsApart,
                                            .isRound = own.isRound});
  if (!walker.destination.isNull()) agent.destination = Walker::pointOf(walker.destination);
  const Node* target = agent.destination ? nullptr : world.find(walker.target);
  if (target != nullptr && target->is(NodeKind::entity) && target != &entity) agent.target = target->id;
  if (!agent.hasGoal()) agent.reached = walker.reached;

  const bool hasMover = moverOf(world, entity) != nullptr;
  const Node* map = world.find(walker.map);
  if (map != nullptr) warnOfMap(world, entity, *map);
  if (Site* site = sites_.find(entity.scene(), map, own.centre)) {
    const Matrix& toCells = site->space.toCells;
    const Vec2 extent =
        own.isRound ? Vec2{length({toCells.a, toCells.c}), length({toCells.b, toCells.d})} * agent.radius
                    : site->space.extentOf(own.halfSize);
    Ground* ground = site->groundFor(world, Course::spanOf(site->grid, extent));
    if (ground == nullptr) {
      agent.isBlocked = agent.hasGoal();
      return;
    }
    // Physics slides a circle round a corner, where the box around it would seem to be in the wall.
    agent.course.emplace(*ground, site->space, hasMover && own.isRound ? extent * 0.7 : extent, own.centre);
  }
  if (!agent.hasGoal()) return;

  Vec2 goal;
  double arrival = std::max(walker.stopDistance + 1e-6, hasMover ? nearEnough : 0);
  if (agent.destination) {
    goal = *agent.destination + (own.centre - own.position);
    if (agent.course && !agent.course->isOpenAt(goal)) goal = *agent.destination;
  } else {
    const Footprint theirs = footprintOf(world, *target);
    goal = theirs.centre;
    if (!(length(goal) < maxDistance)) return;
    // It must fall behind a little before it can arrive again.
    arrival =
        std::max(arrival, own.reach() + theirs.reach()) + nearEnough + (walker.arrived ? agent.radius : 0);
  }
  const Course::Leg leg = agent.course ? agent.course->legTo(goal, arrival)
                                       : Course::Leg{goal, goal, length(goal - own.centre), true};
  agent.wayLeft = leg.wayLeft;
  agent.isBlocked = leg.wayLeft == never;
  const double distance = length((agent.destination ? leg.end : goal) - own.centre);
  agent.isAtGoal = leg.isLast && distance <= arrival;
  agent.shortfall = leg.isLast ? distance - arrival : leg.wayLeft * agent.course->cellSize();
  const double toAim = length(leg.aim - own.centre);
  const double stride =
      std::min({walker.speed * dt, toAim, leg.isLast ? distance - walker.stopDistance : never});
  if (stride > 1e-9 && !agent.isBlocked) agent.wish = (leg.aim - own.centre) * (stride / toAim);
}

void Walking::step(World& world, double dt) {
  world.service<FlowCache>().age();
  const auto rows = world.pool<Walker>().running();
  if (rows.empty() || dt <= 0) return;
  sites_.gather(world);
  for (Row* row : rows) plan(world, *row, dt);
  if (!agents_.empty()) separation_.apply(agents_, dt);
  for (const Agent& agent : agents_) carryOut(world, agent, dt);
  agents_.clear();
  sites_.clear();
}

}  // namespace orrery
