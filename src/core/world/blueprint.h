#pragma once

#include <memory>
#include <vector>

#include "core/world/world.h"

namespace orrery {

/// Validated components, ready to be copied onto any number of nodes. Applying one cannot fail,
/// which is how a load checks everything before it changes anything.
struct Blueprint {
  /// Each component comes after those that it needs.
  std::vector<Record> components{};
  std::shared_ptr<const Origin> origin{};

  [[nodiscard]] Record* find(const ComponentType& type);
  /// The record of that type. If it is missing, it is added with its defaults, along with the components that
  /// it needs.
  Result<Record*> include(const ComponentType& type, const Schema& schema);
  /// Gives the node the origin, and each component that it does not have yet.
  void applyTo(World& world, Node& node) const;
};

/// Adds a component with `values`, and whatever it needs. On a failure nothing is added.
Status addComponent(World& world, Node& node, const ComponentType& type, const Value& values);

/// Removes a component, unless another of the node's needs it. Removing an absent one does nothing.
Status removeComponent(World& world, Node& node, const ComponentType& type);

/// Sets several fields of a component from an object, all or none.
Status setFields(World& world, Row& row, const Value& values);

}  // namespace orrery
