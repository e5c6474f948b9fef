#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "modules/physics/shapes/collision_shape.h"
#include "modules/physics/shapes/tiles.h"
#include "modules/physics/trajectory.h"

class b2Body;

namespace orrery {

class Space;
struct Rigid;

/// A bit for each collision layer. Beyond those that colliders may name, there is room for the default one of
/// what has no Collider, and for a save that names more.
using LayerMask = std::bitset<128>;

/// All of a collider but its geometry.
struct Surface {
  double friction = 0;
  double restitution = 0;
  double density = 0;
  bool sensor = false;
  bool oneWay = false;
  LayerMask layer{};
  LayerMask meets{};
  /// All that it names. While it does, their bits are given to no others.
  LayerMask named{};

  friend bool operator==(const Surface&, const Surface&) = default;
};

/// What physics keeps of one entity's Collider or solid TileMap.
struct Part {
  Node* entity = nullptr;
  Rigid* rigid = nullptr;
  Surface surface{};
  CollisionShape collisionShape{};
  /// In the rigid's space, like `extent`, which is around them or the tiles.
  std::vector<Convex> pieces{};
  std::unique_ptr<Tiles> tiles{};
  Rect extent{};

  /// In the scene. Space keeps these three.
  Rect bounds{};
  /// Around all that it passed over in its last step.
  Rect covered{};
  int32_t proxy = -1;

  std::vector<b2Fixture*> fixtures{};
  bool hasFixtures = false;

  /// It is solid, but unless it is dynamic Box2D has only its outline.
  [[nodiscard]] bool isHollow() const {
    return !surface.sensor &&
           (tiles != nullptr || (collisionShape.shape == ColliderShape::polygon && pieces.size() > 1));
  }
  /// The side from which it stops things, if it is one-way.
  [[nodiscard]] Vec2 up() const;
  /// Around all that it has covered by turning in this tick.
  [[nodiscard]] Rect swungBounds() const;
};

/// A character that is moved further than this, in pixels, has been put somewhere else.
inline constexpr double longestNudge = 16;

enum class RigidKind : uint8_t { fixed, kinematic, dynamic, character };

/// Parts that move as one: those of a Body or Character, or a lone collider's.
struct Rigid {
  /// None once it has been dropped.
  Node* entity = nullptr;
  Space* space = nullptr;
  RigidKind kind = RigidKind::fixed;
  /// Its Body as it was last read or written, or the defaults.
  Body settings{};
  /// In the scene. Its scale is already in the parts.
  Pose pose{};
  /// Where this tick's movement starts; the same as `pose` after a jump.
  Pose before{};
  Trajectory trajectory{};
  std::vector<Part*> parts{};

  /// It can move, or has moved. Only these look for contacts, so scenery never touches scenery.
  bool isMobile = false;
  bool hasStepped = false;
  /// In this step it was put somewhere else, whatever its movers then added.
  bool wasTeleported = false;
  /// It is on its Space's list for the next step.
  bool isStirred = false;
  /// The last step in which all that it touches was seen.
  uint64_t examinedIn = 0;

  /// What a character stands on, and where that was.
  Id ground = Id::none;
  Pose groundPose{};
  /// How far scripts and ancestors have moved a character since its last step.
  Vec2 placedBy{};
  /// How far the engine's movers want a character to go in the coming step, and how fast they go themselves.
  struct Glide {
    Vec2 shift{};
    Vec2 velocity{};
  };
  std::optional<Glide> glide{};
  /// The last step in which it was given its turn to walk, and whether a CharacterController has it in hand
  /// now.
  uint64_t walkedIn = 0;
  bool isWalking = false;
  /// The last step in which a push found it unable to make room.
  uint64_t jammedIn = 0;
  /// The last step in which another character passed a push on to it, and how often.
  uint64_t shovedIn = 0;
  int shoveCount = 0;

  /// The part of its velocities that forces have added for the coming step, which may be taken in parts.
  Vec2 forcedVelocity{};
  double forcedSpin = 0;
  /// It stays where it is in the coming step.
  bool isHeld = false;

  b2Body* body = nullptr;
  /// Where that was when Box2D began its present step.
  Vec2 stepFrom{};
  std::vector<b2Fixture*> deadFixtures{};
  /// The solver has yet to hear of a change to its parts, to its settings, or of a jump.
  bool wasReshaped = true;
  bool wasSet = true;
  bool hasJumped = true;

  [[nodiscard]] bool is(RigidKind other) const { return kind == other; }
  /// Physics decides where it is, rather than its Transform.
  [[nodiscard]] bool movesItself() const { return kind >= RigidKind::dynamic; }
  [[nodiscard]] Vec2 travel() const { return pose.position - before.position; }
  /// From its position to where it was at a time in this tick, from 0 to 1.
  [[nodiscard]] Vec2 offsetAt(double time) const { return trajectory.offsetAt(time, travel()); }
  [[nodiscard]] double detour() const { return trajectory.legs().empty() ? 0 : trajectory.detour(travel()); }
  [[nodiscard]] double gravityScale() const { return isHeld ? 0 : settings.gravityScale; }
  [[nodiscard]] double turn() const { return pose.rotation - before.rotation; }
  /// The furthest that this tick's turn has taken any of its points in an area of the scene.
  [[nodiscard]] double swingOf(const Rect& area) const;
  /// Where a shape of its own, placed in the scene, lay this share of the tick ago.
  [[nodiscard]] Convex asItWas(const Convex& shape, double ago) const;
  [[nodiscard]] Vec2 toScene(Vec2 point) const { return pose.position + rotated(point, pose.rotation); }
  [[nodiscard]] Rect toScene(const Rect& area) const;
  [[nodiscard]] Rect fromScene(const Rect& area) const;
  /// From the space of its entity, or of one below that, to its own.
  [[nodiscard]] Pose placeOf(const Node& below) const;
  /// Never zero.
  [[nodiscard]] Mass mass() const;
  /// Changes the velocities in `settings`, as an impulse at a point of the scene does.
  void applyImpulse(Vec2 impulse, std::optional<Vec2> point, double angularImpulse = 0);
  /// What that would make of its settings, were there no limits.
  [[nodiscard]] Body afterImpulse(Vec2 impulse, std::optional<Vec2> point, double angularImpulse) const;
  /// Has the solver make the part's fixtures again.
  void discardFixtures(Part& part);
};

inline bool canMeet(const Part& a, const Part& b) {
  return a.rigid != b.rigid && (a.surface.layer & b.surface.meets).any() &&
         (b.surface.layer & a.surface.meets).any();
}

/// Whether a one-way surface holds up what meets it along that normal.
inline bool facesUp(const Part& part, Vec2 normal) { return dot(normal, part.up()) > 0.5; }

inline Vec2 withinMaxSpeed(Vec2 velocity) {
  return {std::clamp(velocity.x, -maxSpeed, maxSpeed), std::clamp(velocity.y, -maxSpeed, maxSpeed)};
}

}  // namespace orrery
