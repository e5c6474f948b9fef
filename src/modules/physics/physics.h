#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/scene/assets.h"
#include "core/world/world.h"

namespace orrery {

class Engine;

/// Which colliders a query finds.
struct QueryFilter {
  /// A list of the names of collision layers; null for all.
  Value layers{};
  bool sensors = false;
  /// The colliders on this entity and below it are left out.
  const Node* ignored = nullptr;
};

struct RayHit {
  /// The body's entity, or the collider's if it has no body.
  Node* entity = nullptr;
  Node* collider = nullptr;
  Vec2 point{};
  Vec2 normal{};
  double distance = 0;
};

/// A shape or joint as physics has it, in the scene: up to 8 points, grown by a radius.
struct DebugShape {
  enum class Kind : uint8_t { fixed, kinematic, dynamic, character, sleeping, sensor, joint };
  static constexpr std::string_view kindNames = "fixed kinematic dynamic character sleeping sensor joint";

  Kind kind = Kind::fixed;
  double radius = 0;
  std::vector<Vec2> points{};
};

/// Moves the bodies and characters of a World and finds their contacts. A scene without any costs nothing.
/// Every call sees all the changes made before it. Coordinates must be within `maxDistance`.
class Physics {
 public:
  explicit Physics(Engine& engine);
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;
  ~Physics();

  /// Call before anything moves in a tick that will have a step. New bodies start from where they are now.
  void beginMoves();
  /// Steps each active scene, and queues its contacts.
  void step(double dt);
  /// Applies pending changes to bodies, as a query does first. It runs at the end of each tick, so that a
  /// query between ticks does not apply the tick's changes early.
  void catchUp();
  /// Takes the next queued contact, as one of its sides sees it.
  bool nextContact(Contact& out);

  /// Changes the velocity of an active dynamic Body or Character, and ignores anything else. The point is in
  /// the scene, and by default is the centre of mass. An impulse that would exceed the speed limits fails and
  /// changes nothing. With `isForce`, the impulse comes from a force that acts over the whole tick.
  Status applyImpulse(const Node& entity, Vec2 impulse, std::optional<Vec2> point = {},
                      double angularImpulse = 0, bool isForce = false);
  /// Keeps a dynamic Body or a Character at rest through the next step, whatever acts on it.
  void hold(const Node& entity);
  /// 0 for an entity that is not an active body.
  double massOf(const Node& entity);

  /// The first surface that the ray hits. A collider that the ray starts in is not hit.
  std::optional<RayHit> raycast(const Node& scene, Vec2 from, Vec2 to, const QueryFilter& filter = {});
  /// The entities that overlap a rectangle grown by a radius, oldest first and chosen as in a RayHit. With no
  /// size and no radius the area is a point, which also finds shapes whose edges it lies on.
  std::vector<Node*> queryArea(const Node& scene, const Rect& area, double radius,
                               const QueryFilter& filter = {});
  std::vector<DebugShape> debugShapes(const Node& scene, const Rect& area);

  /// Bodies and joints are rebuilt from their components, so this saves only contacts, which rigids were
  /// moving, and the solvers' warm-start data.
  [[nodiscard]] Value save() const;
  Status load(const Value& saved);

 private:
  class Simulation;

  std::unique_ptr<Simulation> simulation_;
};

}  // namespace orrery
