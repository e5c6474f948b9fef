#pragma once

// What the parts of a game share when they write themselves into a save, and read one that may be damaged.

#include "core/world/world.h"

namespace orrery {

/// Says that `subject` is not what a save would hold there.
Status damaged(const Value& where, TextRef subject);

/// From a reference or a bare number; none if it is neither.
Id savedId(const Value& saved);

/// A node that is gone may still have to be reported, so where there is none this makes a destroyed entity.
Result<Node*> nodeOrGhost(World& world, const Value& saved);

/// A built-in is "orrery.Name", so that it stays itself when an update of the game shadows it.
std::string savedName(const ComponentType& type);
/// Unlike `Schema::find` this knows the engine's hidden components, and those written inline for a system.
Result<const ComponentType*> savedType(const World& world, std::string_view name);

/// 64 bits as 16 hex digits, since a JSON number holds only 53.
std::string hexOf(uint64_t bits);
Result<uint64_t> bitsOf(const Value& hex);

}  // namespace orrery
