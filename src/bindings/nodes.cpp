#include "bindings/session.h"
#include "engine/spawning.h"

namespace orrery::bindings {
namespace {

uintptr_t findNode(uint32_t id) { return addressOf(world().nodes.find(static_cast<Id>(id))); }
uintptr_t firstRoot() { return addressOf(world().nodes.firstRoot()); }
std::string nameOf(uint32_t node) { return std::string(world().nodes.nameOf(nodeOf(node))); }

void renameNode(uint32_t id, const std::string& name) {
  Node& node = nodeOf(id);
  world().nodes.rename(node, name);
  if (const Row* row = node.firstRow)
    world().pool(row->type).mark(*row, static_cast<uint8_t>(Watcher::tooling));
}

void setActive(uint32_t node, bool active) { world().setActive(nodeOf(node), active); }
void destroyNode(uint32_t node) { world().destroy(nodeOf(node)); }
uintptr_t destroyedCountAddress() { return addressOf(&world().destroyedCount()); }

/// Between ticks. False if the settling is left to the host.
bool destroyAndSettle(uint32_t node) {
  destroyNode(node);
  return engine().schedule.settleAlone();
}

uintptr_t findEntity(uint32_t within, const std::string& name) {
  return addressOf(world().findNamed(NodeKind::entity, name, &nodeOf(within)));
}

/// `within` is 0 for a scene or a screen.
uintptr_t requireNamed(uint32_t kind, const std::string& name, uint32_t within) {
  return nodeOrFailure(
      world().requireNamed(static_cast<NodeKind>(kind), name, within != 0 ? &nodeOf(within) : nullptr));
}

void askAgainForReleased(const Node& entity) {
  Assets& assets = engine().assets;
  const auto ask = [&](AssetId id) {
    if (assets.released.erase(id) != 0) assets.paths.mention(assets.paths.path(id), {});
  };
  for (const Row* row = entity.firstRow; row != nullptr && !assets.released.empty(); row = row->next) {
    for (const Field& field : world().pool(row->type).type().fields) {
      if (field.type == FieldType::asset) ask(field.in<AssetId>(row->data()));
      if (field.pictureKey == nullptr) continue;
      for (const Value* path : nestedPictures(field, field.in<Value>(row->data())))
        ask(assets.paths.intern(path->string()));
    }
  }
}

uintptr_t spawnIn(uint32_t where, const std::string& what, const std::string& options) {
  const AssetWatch watch;
  auto entity = spawn(engine(), nodeOf(where), fromJavaScript(what), fromJavaScript(options));
  if (entity) askAgainForReleased(**entity);
  return nodeOrFailure(std::move(entity));
}

// web/runtime/spawn.ts writes these by the numbers in web/bridge/layout.ts.
static_assert(offsetof(Transform, rotation) == 16 && offsetof(Transform, scale) == 24);
static_assert(offsetof(Transform, position) == 0 && offsetof(Transform, z) == 40);

/// By slot; web/runtime/recipes.ts decides what is kept. They are a cache, and no part of the state.
std::vector<SpawnRecipe> recipes;

/// Gives the name that its entities get.
std::string keepRecipe(uint32_t slot, const std::string& what) {
  const AssetWatch watch;
  auto recipe = readRecipe(engine(), fromJavaScript(what), {});
  if (!succeeded(recipe.takeStatus())) return {};
  if (recipes.size() <= slot) recipes.resize(slot + 1);
  recipes[slot] = std::move(*recipe);
  return recipes[slot].name;
}

/// Where a recipe has the fields of one of its components, for JavaScript to change their numbers.
uintptr_t recipeFields(uint32_t slot, uint32_t type) {
  Record* record = recipes[slot].blueprint.find(world().pool(type).type());
  return record != nullptr ? addressOf(record->data()) : 0;
}

/// Whether its fields still agree with each other.
bool isRecipeValid(uint32_t slot) {
  for (const Record& record : recipes[slot].blueprint.components) {
    if (!record.validate()) return false;
  }
  return true;
}

/// Gives 0 if `spawn` would fail.
uintptr_t spawnKept(uint32_t where, uint32_t slot) {
  Node* entity = spawn(world(), nodeOf(where), recipes[slot]);
  if (entity == nullptr) return 0;
  if (!engine().assets.released.empty()) {
    const AssetWatch watch;
    askAgainForReleased(*entity);
  }
  return addressOf(entity);
}

void moveTo(uint32_t entity, uint32_t parent) {
  succeeded(moveEntity(world(), nodeOf(entity), nodeOf(parent)));
}

/// The address of five doubles: position, rotation and scale.
uintptr_t worldPoseOf(uint32_t node) {
  static Pose pose;
  pose = worldPose(nodeOf(node));
  return addressOf(&pose);
}

void setWorldPosition(uint32_t id, double x, double y) {
  succeeded(moveInWorld(world(), nodeOf(id), {x, y}));
}

/// As [definition, properties].
std::string originOf(uint32_t id) {
  const auto& origin = nodeOf(id).origin;
  return origin == nullptr ? "[]" : writeJson(Value::array({origin->definition, origin->properties}));
}

/// Lists leave as the address of node addresses, ended by a 0.
std::vector<Node*> listed;

uintptr_t endList() {
  listed.push_back(nullptr);
  return addressOf(static_cast<const void*>(listed.data()));
}

/// `types` holds their indexes, separated by commas.
uintptr_t query(uint32_t scene, const std::string& types) {
  Query wanted{.scene = static_cast<Id>(scene)};
  for (const std::string_view index : split(types, ",")) {
    wanted.types.push_back(world().schema.types()[static_cast<size_t>(parseNumber(index).value_or(0))].get());
  }
  listed.clear();
  wanted.collect(world(), false, listed);
  return endList();
}

uintptr_t createSystem(const std::string& name, const std::string& options) {
  return nodeOrFailure(engine().systems.create(name, fromJavaScript(options)));
}

System& systemOf(uint32_t id) { return *engine().systems.find(nodeOf(id)); }

void activateSystem(uint32_t system) { engine().systems.activate(systemOf(system)); }

void setSystemParts(uint32_t system, const std::string& parts) {
  succeeded(engine().systems.setParts(systemOf(system), fromJavaScript(parts)));
}

uint32_t systemRevision(uint32_t system) {
  // Between ticks no commit is coming, and an author expects to see what they have just spawned.
  if (!engine().schedule.isTicking()) engine().systems.refresh();
  return systemOf(system).revision;
}

uintptr_t systemList(uint32_t id, uint32_t which) {
  const System& system = systemOf(id);
  listed.clear();
  const std::array lists{system.parts(), system.entities(), system.added(), system.removed()};
  // Among its entities, the parts come first and in the author's order.
  const bool isEntities = which == 1;
  for (const Pin& part : system.parts()) {
    if (isEntities && part->is(NodeKind::entity)) listed.push_back(part.get());
  }
  for (const Pin& node : lists[which]) {
    if (!isEntities || !system.hasPart(*node)) listed.push_back(node.get());
  }
  return endList();
}

}  // namespace

EMSCRIPTEN_BINDINGS(nodes) {
  emscripten::function("findNode", &findNode);
  emscripten::function("firstRoot", &firstRoot);
  emscripten::function("nameOf", &nameOf);
  emscripten::function("rename", &renameNode);
  emscripten::function("setActive", &setActive);
  emscripten::function("destroyNode", &destroyNode);
  emscripten::function("destroyedCountAddress", &destroyedCountAddress);
  emscripten::function("destroyAndSettle", &destroyAndSettle);
  emscripten::function("findEntity", &findEntity);
  emscripten::function("requireNamed", &requireNamed);
  emscripten::function("spawn", &spawnIn);
  emscripten::function("keepRecipe", &keepRecipe);
  emscripten::function("recipeFields", &recipeFields);
  emscripten::function("isRecipeValid", &isRecipeValid);
  emscripten::function("spawnKept", &spawnKept);
  emscripten::function("moveEntity", &moveTo);
  emscripten::function("worldPose", &worldPoseOf);
  emscripten::function("setWorldPosition", &setWorldPosition);
  emscripten::function("originOf", &originOf);
  emscripten::function("query", &query);
  emscripten::function("createSystem", &createSystem);
  emscripten::function("activateSystem", &activateSystem);
  emscripten::function("setSystemParts", &setSystemParts);
  emscripten::function("systemRevision", &systemRevision);
  emscripten::function("systemList", &systemList);
}

}  // namespace orrery::bindings
