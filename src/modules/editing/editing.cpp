#include "modules/editing/editing.h"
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
  module.function<&definitionValues>("definitionValues", "name");
  module.function<&normalizeRelaxedJson>("normalizeRelaxedJson", "text file");
  module.function<&ownPropertiesOf>("ownPropertiesOf", "node");
}

}  // namespace orrery
