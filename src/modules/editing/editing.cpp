#include "modules/editing/editing.h"
#include "core/scene/extension_points.h"
#include "formats/scene/scene_reader.h"
#include "formats/scene/scene_writer.h"

namespace orrery {
namespace {

/// Tells a tool which nodes have changed.
class ChangedNodes {
 public:
  /// The ids since the last call, with repeats, ended by a 0.
  const Id* take(World& world) {
    isNoting_ = true;
    const auto noteOwner = [this](const Row& row) { note(*row.owner); };
    const auto pools = world.pools();
    for (; watchedPools_ < pools.size(); ++watchedPools_)
      pools[watchedPools_]->onFree.emplace_back(noteOwner);
    for (const auto& pool : pools) pool->forEachChanged(Watcher::tooling, noteOwner);
    noted_.push_back(Id::none);
    taken_.clear();
    taken_.swap(noted_);
    return taken_.data();
  }

  /// For a change that leaves no marked row behind.
  void note(const Node& node) {
    if (isNoting_) noted_.push_back(node.id);
  }

  void stop() {
    isNoting_ = false;
    noted_.clear();
  }

 private:
  bool isNoting_ = false;
  size_t watchedPools_ = 0;
  std::vector<Id> noted_, taken_;
};

Result<Value> describeNodes(Engine& engine, Node& scene, const Value& ids, const std::string& file,
                            const std::string& base) {
  return writeNodes(scene, ids, {file, base, true}, engine.world, engine.definitions);
}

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
  item.disableIn(world, node);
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
  return {};
}

/// Puts these nodes last under the parent, in this order, with their local poses as they are.
void arrangeChildren(World& world, ChangedNodes& changed, Node& parent, const Value& children) {
  for (const Value& id : children.items()) {
    Node& child = *world.nodes.find(static_cast<Id>(static_cast<uint32_t>(id.number())));
    if (child.parent == &parent) {
      // Only the parent counts as changed, or moving one child would have a tool look at thousands.
      world.nodes.unlink(child);
      world.nodes.link(child, &parent);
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

/// As [[id in the file, id in this run], …], of the nodes that could not keep theirs.
Value changedFileIds(const World& world, const Node& scene) {
  Value pairs = Value::array();
  for (const auto& [made, inFile] : world.get<Scene>(scene)->source.fileIds)
    pairs.push(Value::array({static_cast<uint32_t>(inFile), static_cast<uint32_t>(made)}));
  return pairs;
}

/// Every field of an instance with no overrides, as {type's index: {field: value}}.
Result<Value> definitionValues(Engine& engine, std::string_view name) {
  ORRERY_ASSIGN(const Blueprint* blueprint, engine.definitions.resolve(name));
  Value all = Value::object();
  for (const Record& record : blueprint->components) {
    Value& values = all.append(concat(record.type().index), Value::object());
    for (const Field& field : record.type().fields)
      values.append(field.name, loadField(field, record.data(), engine.assets.paths));
  }
  return all;
}

/// What a file that people type holds, as strict JSON.
Result<Value> normalizeRelaxedJson(std::string_view text, std::string_view file) {
  return parseJson(text, file, JsonDialect::relaxed);
}

/// The properties that a node has and its definition does not.
Value ownPropertiesOf(const Node& node) {
  return node.origin != nullptr ? node.origin->ownProperties : Value();
}

}  // namespace

void addEditing(Module& module) {
  module.service<ChangedNodes>();
  module.function<&ChangedNodes::take>("takeChangedNodes");
  module.function<&ChangedNodes::stop>("stopNotingChanges");
  module.function<&describeNodes>("describeNodes", "scene nodes file base");
  module.function<&overwriteNodes>("overwriteNodes", "scene part file").recordedAs("node.overwrite");
  module.function<&arrangeChildren>("arrangeChildren", "parent children").recordedAs("node.arrange");
  module.function<&moveComponent>("moveComponent", "node type place").recordedAs("component.move");
  module.function<&setComponentDisabled>("setComponentDisabled", "node type isDisabled")
      .recordedAs("component.setDisabled");
  module.function<&changedFileIds>("changedFileIds", "scene");
  module.function<&Definitions::sources>("definitionSources");
  module.function<&definitionValues>("definitionValues", "name");
  module.function<&normalizeRelaxedJson>("normalizeRelaxedJson", "text file");
  module.function<&ownPropertiesOf>("ownPropertiesOf", "node");
}

}  // namespace orrery
