#pragma once

#include <vector>

#include "core/world/world.h"

// What is under a point of the screen, by the simulation's poses, so that a replay picks the same.
namespace orrery {

class Engine;

struct Hit {
  Node* entity = nullptr;
  const Node* section = nullptr;
};

/// The topmost section of the current screen that covers the point, or none.
const Node* sectionAt(const Engine& engine, Vec2 point);

/// Where a point of the screen is in an entity's layer, whose parallax shifts it from the rest of the world.
Vec2 pointInLayer(const World& world, const Hit& hit, Vec2 point);

/// Every entity there, topmost first.
std::vector<Hit> pickAll(const Engine& engine, Vec2 point, bool withColliders);

/// The topmost running entity with an Interactive, other than `ignored`. Its entity is null if there is none.
Hit pickInteractive(const Engine& engine, Vec2 point, const Node* ignored = nullptr);

/// As {entity, section, screen, world, local, cell}.
Value describeHit(const World& world, const Hit& hit, Vec2 point);

}  // namespace orrery
