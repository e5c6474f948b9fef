#pragma once

#include <string_view>

#include "core/world/blueprint.h"

namespace orrery {

/// One level of values on the way from a field's default to an instance's value. Null members set nothing.
struct Overrides {
  /// A list of components' names, or an object of names and values. Those that the entity lacks are added.
  const Value* components = nullptr;
  /// Bare ("delay") and qualified ("Body.gravityScale") properties.
  const Value* properties = nullptr;
  /// The file that they were written in. Paths in them are relative to it.
  std::string_view file{};
  /// For messages: `"Mine"`.
  std::string_view owner{};
  /// If set, a qualified property that names no component of the entity is kept as data, and is no error.
  /// Families need this, and so do maps, in which other tools leave dotted names.
  bool lenient = false;
  /// Tiled leaves out the members of a class that are at their defaults.
  bool fillsVectors = false;
};

/// Applies values under `components`, then bare properties, then qualified ones.
Status applyOverrides(Blueprint& blueprint, const Overrides& overrides, Schema& schema);

/// Checks that each component's values make sense together. `owner` is for messages, and may be empty.
Status validateAll(const Blueprint& blueprint, const Place& place, std::string_view owner);

/// Checks the qualified properties of a property group, which has no components to apply them to.
Status checkQualified(const Overrides& overrides, Schema& schema);

}  // namespace orrery
