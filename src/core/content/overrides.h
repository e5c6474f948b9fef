#pragma once

#include <string_view>

#include "core/world/blueprint.h"

namespace orrery {

/// One step of the ladder from a field's default to an instance's value. Null members say nothing.
struct Overrides {
  /// A list of names, or an object of names and values. Each that the entity lacks is added.
  const Value* components = nullptr;
  /// Bare ("delay") and qualified ("Body.gravityScale") properties.
  const Value* properties = nullptr;
  /// Where they were written; paths in them resolve against it.
  std::string_view file{};
  /// For messages: `"Mine"`.
  std::string_view owner{};
  /// A qualified property that names no component of the entity is only data, not a mistake.
  /// A family is like this, and so is a map, where others' tools leave dotted names.
  bool lenient = false;
  /// Tiled leaves out the members of a class that are at their defaults.
  bool fillsVectors = false;
};

/// Applies values under `components`, then bare properties, then qualified ones.
Status applyOverrides(Blueprint& blueprint, const Overrides& overrides, Schema& schema);

/// Checks the qualified properties of a property group, which has no components to apply them to.
Status checkQualified(const Overrides& overrides, Schema& schema);

}  // namespace orrery
