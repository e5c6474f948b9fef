#pragma once

#include "engine/engine.h"

namespace orrery {

/// Describes the nodes with ids above `lastId`, and the timers and states with serials above `lastSerial`,
/// well enough to find each again among what another release of the game has made. Gives JSON with:
///
/// - `labels`: [kind, name, definition, the names of its components…] each;
/// - `rows`: for each thing its id or serial, its owner, its label's index, its id in a map, and digests of
///   its place and of its values. A node's owner is its parent if that is an entity, or else its root. A
///   root's is 0.
std::string writeInventory(const Engine& engine, uint32_t lastId, double lastSerial);

}  // namespace orrery
