#pragma once

#include <vector>

#include "core/world/world.h"

// Finds what is under a point of the screen. It uses the simulation's poses, not the drawn ones, so a replay
// picks the same.
namespace orrery {

class Engine;

struct Hit {
  Node* entity = nullptr;
  const Node* section = nullptr;
};

/// The topmost section of the current screen that covers the point, or none.
const Node* sectionAt(const Engine& engine, Vec2 point);

/// Converts a point of the screen to the space of an entity's layer, allowing for the layer's parallax.
Vec2 pointInLayer(const World& world, const Hit& hit, Vec2 point);

/// Every entity under the point, topmost first.
std::vector<Hit> pickAll(const Engine& engine, Vec2 point, bool withColliders);

/// The topmost running entity with an Interactive, other than `ignored`. Its entity is null if there is none.
Hit pickInteractive(const Engine& engine, Vec2 point, const Node* ignored = nullptr);

/// As {entity, section, screen, world, local, cell}.
Value describeHit(const World& world, const Hit& hit, Vec2 point);

}  // namespace orrery
