// Watching nodes for changes, and the editor's edits. A recording made in the editor holds those edits, and
// any game must be able to replay it.

#include "core/engine/module.h"
#include "core/scene/extension_points.h"
#include "formats/scene/scene_reader.h"
#include "modules/changes/changed_nodes.h"

namespace orrery {
namespace {

void copyFields(World& world, Row& row, const void* from) {
  Pool& pool = world.pool(row.type);
  AssetPaths& paths = world.schema.assetPaths;
  for (const Field& field : pool.type().fields)
    storeField(field, row.data(), loadField(field, from, paths), paths);
  pool.mark(row);
}

/// An entity's components are made anew, since they may hold more than their fields show.
void overwrite(World& world, Node& node, const ScenePlan::Item& item) {
  for (Row* row = node.firstRow->next; row != nullptr && node.is(NodeKind::entity); row = row->next)
    world.remove(*row);
  for (const Record& record : item.blueprint.components) {
    if (Row* row = World::row(node, record.type())) copyFields(world, *row, record.data());
  }
  node.origin = nullptr;
  item.blueprint.applyTo(world, node);
  world.nodes.rename(node, item.name);
  world.setActive(node, item.active);
}

/// Takes a scene file whose ids are those of living nodes, and makes each as it is written there, all or
/// none. Nothing moves in the tree.
Status overwriteNodes(const AssetWatch& /*watch*/, Engine& engine, Node& scene, const std::string& text,
                      const std::string& file) {
  World& world = engine.world;
  ORRERY_ASSIGN(const ScenePlan plan,
                readScene(text, file, world, engine.definitions, engine.settings.size, true));
  for (Gate& gate : world.extensions<Gate>()) ORRERY_TRY(gate.checkScene(plan, true));
  for (const std::string& path : plan.settings.source.absolutePaths)
    scene.firstRow->as<Scene>().source.absolutePaths.insert(path);
  if (plan.fileId == scene.id) {
    copyFields(world, *scene.firstRow, &plan.settings);
    scene.origin = plan.origin;
  }
  for (const ScenePlan::Item& item : plan.items) {
    if (Node* node = world.find(item.fileId); node != nullptr && node->is(item.kind))
      overwrite(world, *node, item);
  }
  for (const ScenePlan::Item& item : plan.items) {
    if (Node* node = world.find(item.fileId)) item.blueprint.resolveLinks(world, *node);
  }
  return {};
}

/// Puts these nodes last under the parent, in this order, with their local poses as they are.
void arrangeChildren(World& world, ChangedNodes& changed, Node& parent, const Value& children) {
  for (const Value& id : children.items()) {
    Node& child = *world.nodes.find(static_cast<Id>(static_cast<uint32_t>(id.number())));
    if (child.parent == &parent) {
      // Only the parent counts as changed, or moving one child would have a tool look at thousands.
      world.moveToEnd(child);
      world.pool(child.firstRow->type).markExcept(*child.firstRow, Watcher::tooling);
    } else if (!parent.isWithin(child)) {
      world.attach(child, parent);
    }
  }
  changed.note(parent);
}

/// Place 0 is an entity's Transform, which stays.
void moveComponent(World& world, Node& node, const ComponentType& type, uint32_t place) {
  Row* row = World::row(node, type);
  Row* first = node.firstRow;
  if (row == nullptr || row == first) return;
  Row* before = first;
  while (before->next != row) before = before->next;
  before->next = row->next;
  for (before = first; place > 1 && before->next != nullptr; --place) before = before->next;
  row->next = std::exchange(before->next, row);
  world.pool(row->type).mark(*row);
}

void setComponentDisabled(World& world, Node& node, const ComponentType& type, bool isDisabled) {
  if (Row* row = World::row(node, type)) world.setDisabled(*row, isDisabled);
}

}  // namespace

void installChanges(Module& module) {
  module.service<ChangedNodes>();
  module.function<&ChangedNodes::take>("takeChangedNodes");
  module.function<&ChangedNodes::stop>("stopNotingChanges");
  module.function<&overwriteNodes>("overwriteNodes", "scene part file").recordedAs("node.overwrite");
  module.function<&arrangeChildren>("arrangeChildren", "parent children").recordedAs("node.arrange");
  module.function<&moveComponent>("moveComponent", "node type place").recordedAs("component.move");
  module.function<&setComponentDisabled>("setComponentDisabled", "node type isDisabled")
      .recordedAs("component.setDisabled");
}

}  // namespace orrery
