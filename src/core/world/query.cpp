#include "core/world/query.h"

#include <algorithm>
#include "core/base/sorting.h"

namespace orrery {

bool Query::matches(const Node& node, bool committedOnly) const {
  if (!node.is(NodeKind::entity) || !node.enabled) return false;
  if (scene == Id::none ? !node.running : node.scene()->id != scene) return false;
  if (committedOnly && node.firstRow != nullptr && node.firstRow->is(Row::fresh)) return false;
  return std::ranges::all_of(types, [&](const ComponentType* type) {
    const Row* row = World::row(node, *type);
    return row != nullptr && !(committedOnly && row->is(Row::fresh));
  });
}

void Query::collect(const World& world, bool committedOnly, std::vector<Node*>& out) const {
  const auto offer = [&](Node& node) {
    if (matches(node, committedOnly)) out.push_back(&node);
  };
  if (types.empty()) {
    for (Node* root = world.nodes.firstRoot(); root != nullptr; root = root->next) {
      if (scene == Id::none || root->id == scene) forEachInTree(*root, offer);
    }
    return;
  }
  const auto* rarest = *std::ranges::min_element(
      types, {}, [&](const ComponentType* type) { return world.pool(type->index).size(); });
  const auto first = out.size();
  world.pool(rarest->index).forEach([&](const Row& row) {
    if (!row.is(Row::removed)) offer(*row.owner);
  });
  // Sort, so that the order does not depend on which pool was smallest.
  const std::span<Node*> found = std::span(out).subspan(first);
  sortBy(found, [](const Node* node) { return node->id; });
}

}  // namespace orrery
