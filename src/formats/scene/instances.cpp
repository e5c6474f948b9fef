#include "formats/scene/instances.h"

#include "core/scene/transform.h"

namespace orrery {
namespace {

bool hasPartKey(const Node& node) { return node.origin != nullptr && !node.origin->part.empty(); }

}  // namespace

Instances::Instances(Definitions& definitions, const World& world) : definitions_(definitions) {
  blank_.components.emplace_back(world.type<Transform>());
}

Result<Base> Instances::ownBaseOf(const Node& entity) {
  if (entity.origin == nullptr || entity.origin->definition.empty()) return Base{.blueprint = &blank_};
  ORRERY_ASSIGN(const Blueprint* blueprint, definitions_.resolve(entity.origin->definition));
  return Base{.definition = entity.origin->definition, .blueprint = blueprint};
}

const std::vector<const Node*>& Instances::partsOf(const Node& entity, const Blueprint& base) {
  const auto [known, isNew] = parts_.try_emplace(&entity, base.children.size());
  std::vector<const Node*>& parts = known->second;
  for (const Node* child = isNew ? entity.firstChild : nullptr; child != nullptr; child = child->next) {
    if (!child->alive() || !hasPartKey(*child)) continue;
    const size_t index = base.indexOfChild(child->origin->part);
    if (index < parts.size() && parts[index] == nullptr &&
        base.children[index]->blueprint.origin->definition == child->origin->definition)
      parts[index] = child;
  }
  return parts;
}

Result<Base> Instances::baseOf(const Node& entity) {
  // From the top down with no recursion, since a game may chain any number of former parts.
  std::vector<const Node*> below;
  const Node* top = &entity;
  for (; hasPartKey(*top) && !bases_.contains(top) && top->parentEntity() != nullptr; top = top->parent)
    below.push_back(top);
  ORRERY_ASSIGN(Base base, bases_.contains(top) ? Result<Base>(bases_[top]) : ownBaseOf(*top));
  for (; !below.empty(); below.pop_back()) {
    const Node& node = *below.back();
    const std::string& key = node.origin->part;
    const auto& parts = partsOf(*node.parent, *base.blueprint);
    if (const size_t index = base.blueprint->indexOfChild(key);
        index < parts.size() && parts[index] == &node) {
      base.path += concat(base.path.empty() ? "" : "/", key);
      base.part = base.blueprint->children[index].get();
      base.blueprint = &base.part->blueprint;
    } else {
      ORRERY_ASSIGN(base, ownBaseOf(node));
    }
    bases_.emplace(&node, base);
  }
  return base;
}

void Instances::describeChildren(const Node& entity, const Blueprint& base, Value& out) {
  if (base.children.empty()) return;
  const auto& parts = partsOf(entity, base);
  Value removed;
  bool isInOrder = true;
  const Node* child = entity.firstChild;
  for (size_t index = 0; index < parts.size(); ++index) {
    if (parts[index] == nullptr) {
      removed.push(base.children[index]->key());
      continue;
    }
    while (!child->alive()) child = child->next;
    isInOrder &= std::exchange(child, child->next) == parts[index];
  }
  if (!removed.isNull()) out.append("removedChildren", std::move(removed));
  if (!isInOrder) out.append("keepsOrder", true);
}

Value propertiesToStore(const Node& entity, const Base& base) {
  if (entity.origin == nullptr) return {};
  const auto& inherited = base.blueprint->origin;
  if (!hasPartKey(entity) || entity.origin == inherited) return entity.origin->ownProperties;
  Value kept;
  for (const auto& [key, value] : entity.origin->properties.members()) {
    const Value* defined = inherited != nullptr ? inherited->properties.find(key) : nullptr;
    if (defined == nullptr || (*defined != value && !holdsReference(*defined))) kept.append(key, value);
  }
  kept.merge(entity.origin->ownProperties);
  return kept;
}

}  // namespace orrery
