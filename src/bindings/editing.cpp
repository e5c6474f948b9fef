// What an editor needs beyond the public API: see web/tooling/nodes.ts and web/runtime/changes.ts.

#include "bindings/session.h"
#include "content/scene_reader.h"
#include "content/scene_writer.h"
#include "physics/admission.h"

namespace orrery::bindings {
namespace {

bool isNoting = false;
size_t watchedPools = 0;
/// Those whose change leaves no marked row behind.
std::vector<Id> noted;

void note(const Node& node) {
  if (isNoting) noted.push_back(node.id);
}

/// The address of the ids of the nodes that have changed since the last call, with repeats, ended by a 0.
uintptr_t takeChangedNodes() {
  static std::vector<Id> taken;
  isNoting = true;
  const auto pools = world().pools();
  for (; watchedPools < pools.size(); ++watchedPools)
    pools[watchedPools]->onFree.emplace_back([](const Row& row) { note(*row.owner); });
  for (const auto& pool : pools)
    pool->forEachChanged(Watcher::tooling, [](const Row& row) { note(*row.owner); });
  noted.push_back(Id::none);
  taken.clear();
  taken.swap(noted);
  return addressOf(taken.data());
}

void stopNotingChanges() {
  isNoting = false;
  noted.clear();
}

std::string describeNodes(uint32_t scene, const std::string& ids, const std::string& file,
                          const std::string& base) {
  auto list =
      writeNodes(nodeOf(scene), fromJavaScript(ids), {file, base, true}, world(), engine().definitions);
  return succeeded(list.takeStatus()) ? writeJson(*list) : std::string();
}

void copyFields(Row& row, const void* from) {
  Pool& pool = world().pool(row.type);
  AssetPaths& paths = world().schema.assetPaths;
  for (const Field& field : pool.type().fields)
    storeField(field, row.data(), loadField(field, from, paths), paths);
  pool.mark(row);
}

/// An entity's components are made anew, since they may hold more than their fields show.
void overwrite(Node& node, const ScenePlan::Item& item) {
  for (Row* row = node.firstRow->next; row != nullptr && node.is(NodeKind::entity); row = row->next)
    world().remove(*row);
  for (const Record& record : item.blueprint.components) {
    if (Row* row = World::row(node, record.type())) copyFields(*row, record.data());
  }
  node.origin = nullptr;
  item.blueprint.applyTo(world(), node);
  item.disableIn(world(), node);
  world().nodes.rename(node, item.name);
  world().setActive(node, item.active);
}

/// Takes a scene file whose ids are those of living nodes, and makes each as it is written there, all or
/// none. Nothing moves in the tree.
void overwriteNodes(uint32_t sceneId, const std::string& text, const std::string& file) {
  const AssetWatch watch;
  auto plan = readScene(text, file, world(), engine().definitions, engine().settings.size, true);
  if (!succeeded(plan.takeStatus()) || !succeeded(world().service<Admission>().checkScene(*plan, true)))
    return;
  Node& scene = nodeOf(sceneId);
  for (const std::string& path : plan->settings.source.absolutePaths)
    scene.firstRow->as<Scene>().source.absolutePaths.insert(path);
  if (plan->fileId == scene.id) {
    copyFields(*scene.firstRow, &plan->settings);
    scene.origin = plan->origin;
  }
  for (const ScenePlan::Item& item : plan->items) {
    if (Node* node = world().find(item.fileId); node != nullptr && node->is(item.kind))
      overwrite(*node, item);
  }
}

/// Puts these nodes last under the parent, in this order, with their local poses as they are.
void arrangeChildren(uint32_t parentId, const std::string& ids) {
  Node& parent = nodeOf(parentId);
  const Value children = fromJavaScript(ids);
  for (const Value& id : children.items()) {
    Node& child = nodeOf(static_cast<uint32_t>(id.number()));
    if (child.parent == &parent) {
      // Only the parent counts as changed, or moving one child would have a tool look at thousands.
      world().nodes.unlink(child);
      world().nodes.link(child, &parent);
      world().pool(child.firstRow->type).markExcept(*child.firstRow, Watcher::tooling);
    } else if (!parent.isWithin(child)) {
      world().attach(child, parent);
    }
  }
  note(parent);
}

Row* rowOf(uint32_t node, uint32_t type) { return World::row(nodeOf(node), world().pool(type).type()); }

/// Place 0 is an entity's Transform, which stays.
void moveComponent(uint32_t node, uint32_t type, uint32_t place) {
  Row* row = rowOf(node, type);
  Row* first = nodeOf(node).firstRow;
  if (row == nullptr || row == first) return;
  Row* before = first;
  while (before->next != row) before = before->next;
  before->next = row->next;
  for (before = first; place > 1 && before->next != nullptr; --place) before = before->next;
  row->next = std::exchange(before->next, row);
  world().pool(row->type).mark(*row);
}

void setComponentDisabled(uint32_t node, uint32_t type, bool isDisabled) {
  if (Row* row = rowOf(node, type)) world().setDisabled(*row, isDisabled);
}

/// As [[id in the file, id in this run], …], of the nodes that could not keep theirs.
std::string changedFileIds(uint32_t scene) {
  Value pairs = Value::array();
  for (const auto& [made, inFile] : world().get<Scene>(nodeOf(scene))->source.fileIds)
    pairs.push(Value::array({static_cast<uint32_t>(inFile), static_cast<uint32_t>(made)}));
  return writeJson(pairs);
}

std::string definitionSources() { return writeJson(engine().definitions.sources()); }

/// Every field of an instance with no overrides, as {type's index: {field: value}}.
std::string definitionValues(const std::string& name) {
  auto blueprint = engine().definitions.resolve(name);
  if (!succeeded(blueprint.takeStatus())) return {};
  Value all = Value::object();
  for (const Record& record : (*blueprint)->components) {
    Value& values = all.append(concat(record.type().index), Value::object());
    for (const Field& field : record.type().fields)
      values.append(field.name, loadField(field, record.data(), world().schema.assetPaths));
  }
  return writeJson(all);
}

}  // namespace

EMSCRIPTEN_BINDINGS(editing) {
  emscripten::function("takeChangedNodes", &takeChangedNodes);
  emscripten::function("stopNotingChanges", &stopNotingChanges);
  emscripten::function("describeNodes", &describeNodes);
  emscripten::function("overwriteNodes", &overwriteNodes);
  emscripten::function("arrangeChildren", &arrangeChildren);
  emscripten::function("moveComponent", &moveComponent);
  emscripten::function("setComponentDisabled", &setComponentDisabled);
  emscripten::function("changedFileIds", &changedFileIds);
  emscripten::function("definitionSources", &definitionSources);
  emscripten::function("definitionValues", &definitionValues);
}

}  // namespace orrery::bindings
