#pragma once

#include <vector>

#include "core/world/world.h"

namespace orrery {

/// Picks the enabled entities that have all of some components.
struct Query {
  std::vector<const ComponentType*> types{};
  /// With none, the query covers all active scenes.
  Id scene = Id::none;

  /// With `committedOnly`, components added since the last commit do not count.
  [[nodiscard]] bool matches(const Node& node, bool committedOnly = false) const;
  /// Appends the matches, oldest first; with no `types`, in tree order.
  void collect(const World& world, bool committedOnly, std::vector<Node*>& out) const;
};

}  // namespace orrery
