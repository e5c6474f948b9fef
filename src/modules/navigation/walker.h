#pragma once

#include <optional>

#include "core/world/world.h"

namespace orrery {

struct Walker {
  Id target = Id::none;
  Value destination{};
  double speed = 60;
  double stopDistance = 0;
  double radius = 0;
  bool keepsApart = true;
  Id map = Id::none;
  std::string message = "arrived";
  Vec2 velocity{};
  bool arrived = false;
  bool blocked = false;

  /// The destination that it has arrived at, so that others who are sent there can stop beside it.
  std::optional<Vec2> reached{};

  /// None unless it is a point.
  static std::optional<Vec2> pointOf(const Value& destination);
  static Status checkDestination(const Value& destination, const ValueSource& source);

  void hashState(Hasher& hasher) const;
  [[nodiscard]] Value saveState(const World& world) const;
  Status loadState(World& world, const Value& state);
};

template <>
inline constexpr auto describe<Walker> = Description{
    "Walker", "Walks round walls to a point or after an entity, and keeps apart from other walkers.",
    fields(
        field<&Walker::target>("target", "An entity to follow, while there is no destination."),
        field<&Walker::destination>("destination", "A point of the scene to go to. Arriving sets it to null.")
            .checkedBy(Walker::checkDestination)
            .declaredAs("VectorLike | null"),
        field<&Walker::speed>("speed", "Pixels per second.").range(0, 1e6),
        field<&Walker::stopDistance>("stopDistance", "It stops this far from its goal, in pixels.")
            .range(0, 1e7),
        field<&Walker::radius>("radius",
                               "The room that it needs, in pixels; 0 takes its Collider's, or else 4.")
            .range(0, 1e4),
        field<&Walker::keepsApart>("keepsApart", "Whether it and other walkers make room for each other."),
        field<&Walker::map>("map",
                            "An entity with the TileMap to walk on; by default the scene's solid one."),
        field<&Walker::message>("message", "Sent to the entity when it arrives, if not empty."),
        field<&Walker::velocity>("velocity", "How it is walking, in pixels per second.").readOnly(),
        field<&Walker::arrived>("arrived", "Whether it has reached its destination, or is at its target.")
            .readOnly(),
        field<&Walker::blocked>("blocked", "Whether it waits because there is no way to its goal.")
            .readOnly())};

}  // namespace orrery
