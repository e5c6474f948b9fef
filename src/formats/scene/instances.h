#pragma once

#include <map>

#include "core/content/definitions.h"

namespace orrery {

/// What a scene file says that an entity starts from.
struct Base {
  /// Empty if it has none. For a part, that of the whole instance.
  std::string definition{};
  /// For a part, the keys that lead to it, such as "Barrel/Muzzle".
  std::string path{};
  const Part* part = nullptr;
  const Blueprint* blueprint = nullptr;
};

/// Tells which entities are parts of instances. One that has left its place, or that its definition no longer
/// has, counts as an entity of its own. Valid while neither the tree nor the definitions change.
class Instances {
 public:
  Instances(Definitions& definitions, const World& world);

  Result<Base> baseOf(const Node& entity);
  /// Adds "removedChildren" and "keepsOrder" to an entity's record, where it needs them.
  void describeChildren(const Node& entity, const Blueprint& base, Value& out);

 private:
  Result<Base> ownBaseOf(const Node& entity);
  /// For each of the base's children, the entity that is that part, or none.
  const std::vector<const Node*>& partsOf(const Node& entity, const Blueprint& base);

  Definitions& definitions_;
  Blueprint blank_;
  /// Of the entities that have a part's key.
  std::map<const Node*, Base> bases_;
  std::map<const Node*, std::vector<const Node*>> parts_;
};

/// An entity's own properties. A part that has moved also keeps those that it had from its former place.
Value propertiesToStore(const Node& entity, const Base& base);

}  // namespace orrery
