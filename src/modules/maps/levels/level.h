#pragma once

// The components of a world: one scene that holds many levels. See docs/worlds.md.

#include "core/world/world.h"

namespace orrery {

struct Level {
  AssetId map = AssetId::none;
  Vec2 size{};
  double distance = 128;
  bool loaded = false;
};

template <>
inline constexpr auto describe<Level> = Description{
    "Level", "An area of a world, centred on the entity. What is in it runs only while a camera is near.",
    fields(field<&Level::map>("map", "The map that it was made from.").loadedAs("map"),
           field<&Level::size>("size", "Pixels.").atLeast(0),
           field<&Level::distance>("distance", "It loads this many pixels from a camera's view.").atLeast(0),
           field<&Level::loaded>("loaded", "Whether what is in it runs.").readOnly())};

struct LevelPart {
  Id level = Id::none;
  int32_t id = 0;
};

template <>
inline constexpr auto describe<LevelPart> =
    Description{"LevelPart", "Marks what a level of a world was made with.",
                fields(field<&LevelPart::level>("level", "The entity with that Level."),
                       field<&LevelPart::id>("id", "Tells it from the other parts of the whole world."))};

struct LevelLoader {
  double distance = 0;
};

template <>
inline constexpr auto describe<LevelLoader> = Description{
    "LevelLoader", "Keeps the levels of a world loaded around its entity, as a camera does.",
    fields(field<&LevelLoader::distance>("distance", "Pixels, on top of each level's own distance.")
               .atLeast(0))};

struct Dormant {
  Value messages{};
};

template <>
inline constexpr auto describe<Dormant> = Description{
    "Dormant",
    "Its entity is inactive because it is in a level that is not loaded. It wakes with that level.",
    fields(field<&Dormant::messages>("messages", "Those that were sent to it, which it hears on waking.")
               .readOnly())};

/// The trait of a component that needs the ground to be there, or that is part of the ground.
struct Footing {
  bool (*isNeeded)(const World& world, const Row& row) = nullptr;
  /// How far its own fields make it reach from the entity.
  double (*reach)(const Row& row) = nullptr;
};

inline constexpr Footing walksOnGround{[](const World& /*world*/, const Row& /*row*/) { return true; }};

}  // namespace orrery
