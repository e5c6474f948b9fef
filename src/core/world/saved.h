#pragma once

// Helpers for writing parts of a game into a save, and for reading a save that may be damaged.

#include "core/world/world.h"

namespace orrery {

/// The error for a save in which `subject` has the wrong form.
Status damaged(const Value& where, TextRef subject);

/// The id in a saved reference or a bare number; none if the value is neither.
Id savedId(const Value& saved);

/// Finds a saved node. If it is gone, creates a destroyed entity in its place, since it may still have to be
/// reported.
Result<Node*> nodeOrGhost(World& world, const Value& saved);

/// A built-in is saved as "orrery.Name", so that it still loads as the built-in if an update of the game
/// defines that name.
std::string savedName(const ComponentType& type);
/// Unlike `Schema::find` this knows the engine's hidden components, and those written inline for a system.
Result<const ComponentType*> savedType(const World& world, std::string_view name);

/// 64 bits as 16 hex digits, since a JSON number holds only 53.
std::string hexOf(uint64_t bits);
Result<uint64_t> bitsOf(const Value& hex);

}  // namespace orrery
