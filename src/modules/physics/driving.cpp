#include "modules/physics/driving.h"

#include "core/scene/motion.h"
#include "modules/physics/character.h"

namespace orrery {
namespace {

/// Something that a script moves faster than this, in pixels or radians per second, counts as teleported.
constexpr double fastestGlide = 1920;
constexpr double fastestTurn = 30;

template <class T>
const T* running(const World& world, const Node& node) {
  const Row* row = world.row<T>(node);
  return row != nullptr && row->is(Row::running) ? &row->as<T>() : nullptr;
}

/// Its pose under its parent, without what tweens, Waypoints and Motion have added in this tick.
Pose undriven(const World& world, const Glides& glides, const Node& node, const Pose& parent, double dt) {
  Pose pose = transformOf(node).pose();
  const bool isCharacter = running<Character>(world, node) != nullptr;
  if (const auto* motion = running<Motion>(world, node)) {
    if (!isCharacter) pose.position -= motion->velocity * dt;
    pose.rotation -= motion->angularVelocity * dt;
  }
  if (const auto* body = running<Body>(world, node);
      body != nullptr && body->type == BodyType::kinematic && !isCharacter) {
    pose.position -= parent.unscale(rotated(body->velocity * dt, -parent.rotation));
    if (!body->fixedRotation) pose.rotation -= body->angularVelocity * (parent.mirrored() ? -dt : dt);
  }
  if (const Glides::Glide* glide = glides.find(node)) {
    // A script may have put it elsewhere since.
    if (!glide->isLeftToPhysics && length(pose.position - glide->goal) <= longestNudge)
      pose.position -= glide->stride;
    pose.rotation -= glide->turn;
  }
  return pose;
}

/// Its pose in the scene before tweens, Waypoints and Motion moved it and its ancestors.
Pose drivenFrom(const World& world, const Glides& glides, const Node& entity, double dt) {
  std::vector<const Node*> ancestors;
  for (const Node* node = entity.parentEntity(); node != nullptr; node = node->parentEntity())
    ancestors.push_back(node);
  Pose pose;
  for (size_t i = ancestors.size(); i-- > 0;)
    pose = compose(pose, undriven(world, glides, *ancestors[i], pose, dt));
  return compose(pose, undriven(world, glides, entity, pose, dt));
}

/// Whether a script has added so little to its movement that it still counts as a glide, not a teleport.
bool isGlide(const World& world, const Glides& glides, const Rigid& rigid, double dt) {
  double way = fastestGlide * dt;
  double turn = fastestTurn * dt;
  const auto isWithin = [&] {
    return length(rigid.travel()) <= std::min(way, 2 * maxSpeed * dt) &&
           std::abs(rigid.turn()) <= std::min(turn, 2 * maxSpin * dt);
  };
  for (const Node* node = rigid.entity; node != nullptr && !isWithin(); node = node->parentEntity()) {
    const auto allow = [&](Vec2 stride, double angle) {
      const Pose parent = parentPose(*node);
      way += length(stride) * std::max({1.0, std::abs(parent.scale.x), std::abs(parent.scale.y)});
      if (angle != 0) way += std::abs(angle) * length(rigid.pose.position - worldPose(*node).position);
      turn += std::abs(angle);
    };
    if (const auto* motion = world.get<Motion>(*node))
      allow(motion->velocity * dt, motion->angularVelocity * dt);
    if (const auto* body = world.get<Body>(*node)) allow(body->velocity * dt, body->angularVelocity * dt);
    if (const Glides::Glide* glide = glides.find(*node)) allow(glide->stride, glide->turn);
  }
  return isWithin();
}

}  // namespace

void takeBackMotion(World& world, Glides& glides, double dt) {
  if (world.pool<Motion>().size() == 0) return;
  world.pool<Character>().forEach([&](const Row& row) {
    const auto* motion = row.is(Row::running | Row::onEntity) ? running<Motion>(world, *row.owner) : nullptr;
    if (motion == nullptr || motion->velocity == Vec2{} ||
        motion->velocity != withinMaxSpeed(motion->velocity))
      return;
    const Vec2 stride = motion->velocity * dt;
    world.touch<Transform>(*row.owner).position -= stride;
    glides.move(*row.owner, glides.headingOf(*row.owner) + stride, stride);
  });
}

void handOverGlides(World& world, const Glides& glides, const BodySync& bodySync, double dt) {
  for (const Glides::Glide& glide : glides.all()) {
    const Node* entity = glide.isLeftToPhysics ? world.find(glide.entity) : nullptr;
    // If a script has moved it since, the script's position wins.
    if (entity == nullptr || !entity->running ||
        length(transformOf(*entity).position - glide.start) > longestNudge)
      continue;
    Rigid* rigid = bodySync.rigidOf(*entity);
    if (rigid == nullptr || !rigid->is(RigidKind::character)) {
      world.touch<Transform>(*entity).position = glide.goal;
      continue;
    }
    const Pose parent = parentPose(*entity);
    const auto perSecond = [&](Vec2 shift) {
      return withinMaxSpeed(rotated(shift * parent.scale, parent.rotation) / dt);
    };
    const Vec2 shift = glide.goal - glide.start;
    // A character that has fallen behind pushes harder, but within a limit, since the distance to its goal
    // may keep growing.
    const double pace = std::min(length(shift), 2 * length(glide.stride));
    rigid->glide = {perSecond(shift) * dt, perSecond(directionOf(shift) * pace)};
  }
}

void tellJumpFromGlide(const World& world, const Glides& glides, Rigid& rigid, double dt) {
  rigid.wasTeleported = !isGlide(world, glides, rigid, dt);
  if (rigid.hasStepped && !rigid.wasTeleported) return;
  for (const BodyPart* part : rigid.parts) rigid.space->hasNewHollows |= part->isHollow();
  // It was spawned or teleported here before it moved in this tick, and a shot at close range must still hit.
  rigid.before = drivenFrom(world, glides, *rigid.entity, dt);
  rigid.before.scale = rigid.pose.scale;
  const bool isStill = length(rigid.travel()) + std::abs(rigid.turn()) < graze;
  if (isStill || !isGlide(world, glides, rigid, dt))
    rigid.before = rigid.pose;
  else
    rigid.isMobile = true;
}

}  // namespace orrery
