#pragma once

#include "modules/physics/body.h"

namespace orrery {

class World;

/// How far a character has got with walking round those who hold it up.
struct Sidestep {
  /// The side on which it passes them: 1 or -1, or 0 if it has never been held up.
  double side = 0;
  /// The ground that it has lost and the way that it has walked since it last made progress, in pixels.
  double lost = 0;
  double walked = 0;
  /// The seconds until it looks for room again.
  double wait = 0;
  bool isGoing = false;
};

struct Character {
  Vec2 velocity{};
  double gravityScale = 1;
  double maxSlope = 50 * pi / 180;
  double stepHeight = 4;
  bool pushes = true;
  bool grounded = false;
  bool onWall = false;
  bool onCeiling = false;
  Id ground = Id::none;

  /// Its width, and the distance from its position down to its feet, in its last step; 0 before the first.
  Vec2 stature{};
  Sidestep sidestep{};

  /// `stature` is not hashed: it follows from the shape, except just after the shape changes.
  void hashState(Hasher& hasher) const;
  [[nodiscard]] Value saveState(const World& world) const;
  Status loadState(World& world, const Value& state);
};

template <>
inline constexpr auto describe<Character> = Description{
    "Character", "Walks, jumps and slides along walls at exactly its velocity.",
    fields(
        field<&Character::velocity>("velocity", "Pixels per second. What it runs into takes some away.")
            .range(-maxSpeed, maxSpeed),
        field<&Character::gravityScale>("gravityScale", "Multiplies the scene's gravity; 0 is top-down.")
            .range(-1e3, 1e3),
        field<&Character::maxSlope>("maxSlope", "The steepest ground that it can stand on.")
            .angle()
            .range(0, 1.5),
        field<&Character::stepHeight>("stepHeight", "The highest step that it walks up or down, in pixels.")
            .range(0, maxSize),
        field<&Character::pushes>("pushes", "Whether it pushes and weighs on dynamic bodies."),
        field<&Character::grounded>("grounded", "Whether it stands on something.").readOnly(),
        field<&Character::onWall>("onWall", "Whether a wall stopped it in the last tick.").readOnly(),
        field<&Character::onCeiling>("onCeiling", "Whether a ceiling stopped it in the last tick.")
            .readOnly(),
        field<&Character::ground>("ground", "What it stands on.").readOnly())};

}  // namespace orrery
