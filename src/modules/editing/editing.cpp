#include "modules/editing/editing.h"

#include <algorithm>

#include "formats/scene/instances.h"
#include "formats/scene/scene_writer.h"

namespace orrery {
namespace {

Result<Value> describeNodes(Engine& engine, Node& scene, const Value& ids, const std::string& file,
                            const std::string& base) {
  return writeNodes(scene, ids, {file, base, true}, engine.world, engine.definitions);
}

/// As [[id in the file, id in this run], …], of the nodes that could not keep theirs.
Value changedFileIds(const World& world, const Node& scene) {
  Value pairs = Value::array();
  for (const auto& [made, inFile] : world.get<Scene>(scene)->source.fileIds)
    pairs.push(Value::array({static_cast<uint32_t>(inFile), static_cast<uint32_t>(made)}));
  return pairs;
}

/// Turns stand-in ids back into {"$part": path}.
void spellLinks(Value& value, const Blueprint& blueprint) {
  if (const std::string* path = blueprint.linkOf(value.referenced())) {
    value = Value::object({{"$part", *path}});
    return;
  }
  for (Value& item : value.items()) spellLinks(item, blueprint);
  for (Member& member : value.members()) spellLinks(member.value, blueprint);
}

Value describePart(const Part& part, const AssetPaths& paths) {
  const Blueprint& blueprint = part.blueprint;
  Value all = Value::object({{"key", part.key()},
                             {"name", part.name},
                             {"active", part.active},
                             {"definition", blueprint.origin->definition},
                             {"properties", blueprint.origin->properties}});
  Value components = Value::array();
  for (const Record& record : blueprint.components) {
    const ComponentType& type = record.type();
    Value values = Value::object();
    for (const Field& field : type.fields) values.append(field.name, loadField(field, record.data(), paths));
    const bool isDisabled = std::ranges::find(blueprint.disabled, &type) != blueprint.disabled.end();
    components.push(Value::object({{"type", type.index}, {"isDisabled", isDisabled}, {"values", values}}));
  }
  all.append("components", std::move(components));
  spellLinks(all, blueprint);
  Value& children = all.append("children", Value::array());
  for (const auto& child : blueprint.children) children.push(describePart(*child, paths));
  return all;
}

/// An instance with no overrides, with every field of it and of all its parts.
Result<Value> describeDefinition(Engine& engine, std::string_view name) {
  ORRERY_ASSIGN(const Blueprint* blueprint, engine.definitions.resolve(name));
  return describePart({.name = std::string(name), .blueprint = *blueprint}, engine.assets.paths);
}

/// What a scene file would say that an entity starts from, as [definition, part].
Result<Value> baseOfEntity(Engine& engine, const Node& entity) {
  Instances instances(engine.definitions, engine.world);
  ORRERY_ASSIGN(const Base base, instances.baseOf(entity));
  return Value::array({base.definition, base.path});
}

/// The key that a definition gave an entity, wherever that is now.
std::string partKeyOf(const Node& node) { return node.origin != nullptr ? node.origin->part : ""; }

/// Converts hand-written, relaxed JSON to strict JSON.
Result<Value> normalizeRelaxedJson(std::string_view text, std::string_view file) {
  return parseJson(text, file, JsonDialect::relaxed);
}

/// The properties that a node has and its definition does not.
Value ownPropertiesOf(const Node& node) {
  return node.origin != nullptr ? node.origin->ownProperties : Value();
}

}  // namespace

void addEditing(Module& module) {
  module.function<&describeNodes>("describeNodes", "scene nodes file base");
  module.function<&changedFileIds>("changedFileIds", "scene");
  module.function<&describeDefinition>("describeDefinition", "name");
  module.function<&baseOfEntity>("baseOfEntity", "entity");
  module.function<&partKeyOf>("partKeyOf", "node");
  module.function<&normalizeRelaxedJson>("normalizeRelaxedJson", "text file");
  module.function<&ownPropertiesOf>("ownPropertiesOf", "node");
}

}  // namespace orrery
