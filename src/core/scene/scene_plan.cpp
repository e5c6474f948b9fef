#include "core/scene/scene_plan.h"

#include <algorithm>
#include <map>

#include "core/scene/camera.h"
#include "core/scene/layer.h"

namespace orrery {
namespace {

constexpr std::string_view defaultName = "main";

class References {
 public:
  void add(Id inFile, Id made) {
    if (inFile != Id::none) ids_.emplace(inFile, made);
  }

  /// Chooses an id for each node that has one in the file. New ids keep the order of those that they replace.
  void reserveIds(Nodes& nodes, ScenePlan& plan) {
    add(plan.fileId, Id::none);
    for (const ScenePlan::Item& item : plan.items) add(item.fileId, Id::none);
    for (auto& [inFile, made] : ids_) {
      if (nodes.reserve(inFile)) made = inFile;
    }
    for (auto& [inFile, made] : ids_) {
      if (made != Id::none) continue;
      made = nodes.reserveNew();
      plan.settings.source.fileIds.emplace(made, inFile);
    }
  }

  [[nodiscard]] Id madeFor(Id inFile) const {
    const auto found = ids_.find(inFile);
    return found == ids_.end() ? Id::none : found->second;
  }

  void resolve(const World& world, Node& node) const {
    for (Row* row = node.firstRow; row != nullptr; row = row->next) {
      for (const Field& field : world.pool(row->type).type().fields) {
        if (field.type == FieldType::entity) field.in<Id>(row->data()) = madeFor(field.in<Id>(row->data()));
        if (field.type == FieldType::list || field.type == FieldType::json)
          resolve(field.in<Value>(row->data()));
      }
    }
    if (node.origin == nullptr || !holdsReference(node.origin->properties)) return;
    auto origin = std::make_shared<Origin>(*node.origin);
    resolve(origin->properties);
    resolve(origin->ownProperties);
    node.origin = std::move(origin);
  }

 private:
  static bool holdsReference(const Value& value) {
    return value.referenced() != Id::none || std::ranges::any_of(value.items(), holdsReference) ||
           std::ranges::any_of(value.members(), holdsReference, &Member::value);
  }

  void resolve(Value& value) const {
    if (value.referenced() != Id::none) {
      value = Value::reference(madeFor(value.referenced()));
      return;
    }
    for (Value& item : value.items()) resolve(item);
    for (Member& member : value.members()) resolve(member.value);
  }

  std::map<Id, Id> ids_;
};

}  // namespace

void ScenePlan::Item::disableIn(World& world, const Node& node) const {
  for (const ComponentType* type : disabled) {
    if (Row* row = World::row(node, *type); row != nullptr && row != node.firstRow)
      world.setDisabled(*row, true);
  }
}

size_t ScenePlan::topLayer(const World& world, Vec2 viewSize) {
  for (size_t index = items.size(); index-- > 0;) {
    if (items[index].kind == NodeKind::layer) return index;
  }
  const Layer settings{.parallaxOrigin = viewSize / 2};
  items.push_back({.kind = NodeKind::layer, .name = std::string(defaultName)});
  items.back().blueprint.components.emplace_back(world.type<Layer>(), &settings);
  return items.size() - 1;
}

std::set<AssetId> ScenePlan::assets(AssetPaths& paths) const {
  std::set<AssetId> named;
  for (const Item& item : items) {
    for (const Record& record : item.blueprint.components) {
      forEachAsset(record, paths, [&](AssetId id) { named.insert(id); });
    }
  }
  return named;
}

Node& buildScene(World& world, ScenePlan plan, std::string_view name, Vec2 viewSize) {
  plan.topLayer(world, viewSize);
  References references;
  if (plan.keepsIds) references.reserveIds(world.nodes, plan);
  world.nodes.assignNext(references.madeFor(plan.fileId));
  Node& scene = world.create(NodeKind::scene, nullptr, name);
  world.add(scene, plan.settings);

  std::vector<Node*> made;
  made.reserve(plan.items.size());
  for (ScenePlan::Item& item : plan.items) {
    Node& parent = item.parent == ScenePlan::inScene ? scene : *made[item.parent];
    if (plan.keepsIds) world.nodes.assignNext(references.madeFor(item.fileId));
    Node& node = item.kind == NodeKind::entity ? createEntity(world, parent, item.blueprint, item.name)
                                               : world.create(item.kind, &parent, item.name);
    if (item.kind != NodeKind::entity) item.blueprint.applyTo(world, node);
    item.blueprint = {};
    item.disableIn(world, node);
    world.setActive(node, item.active);
    references.add(item.fileId, node.id);
    made.push_back(&node);
  }
  for (Node* node : made) references.resolve(world, *node);
  scene.origin = std::move(plan.origin);
  references.resolve(world, scene);

  if (firstChildOf(scene, NodeKind::camera) == nullptr) {
    Node& camera = world.create(NodeKind::camera, &scene, defaultName);
    world.add(camera, Transform{.position = viewSize / 2});
    world.add(camera, Camera{.size = viewSize});
  }
  return scene;
}

}  // namespace orrery
