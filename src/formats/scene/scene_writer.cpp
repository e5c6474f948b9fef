#include "formats/scene/scene_writer.h"

#include <algorithm>
#include <set>

#include "core/base/path.h"
#include "core/content/json.h"
#include "core/content/rewriting.h"
#include "core/scene/extension_points.h"
#include "formats/scene/instances.h"
#include "formats/scene/scene_format.h"

namespace orrery {
namespace {

/// How deep in a file a component's fields are.
constexpr size_t fieldDepth = 7;

Status checkDepth(const Value& value, std::string_view subject, size_t depth = fieldDepth) {
  if (depth >= maxJsonDepth && (value.isArray() || value.isObject()))
    return fail(Code::limitExceeded, subject, " is nested more than ", maxJsonDepth - fieldDepth, " deep.");
  for (const Value& item : value.items()) ORRERY_TRY(checkDepth(item, subject, depth + 1));
  for (const Member& member : value.members()) ORRERY_TRY(checkDepth(member.value, subject, depth + 1));
  return {};
}

bool isFlat(const Value& value) {
  return value.members().empty()
             ? std::ranges::all_of(value.items(),
                                   [](const Value& item) { return !item.isArray() && !item.isObject(); })
             : value.referenced() != Id::none;
}

/// A line for each field, so that a change to one is a change to one line.
void layOut(const Value& value, size_t indent, std::string& out) {
  const size_t count = value.items().size() + value.members().size();
  if (count == 0) {
    out += writeJson(value);
    return;
  }
  const bool breaks = !isFlat(value);
  out += value.isArray() ? '[' : '{';
  for (size_t index = 0; index < count; ++index) {
    if (index > 0) out += breaks ? "," : ", ";
    if (breaks) out.append("\n").append(indent + 2, ' ');
    if (value.isObject()) out.append(writeJson(value.members()[index].key)).append(": ");
    layOut(value.isArray() ? value.items()[index] : value.members()[index].value, indent + 2, out);
  }
  if (breaks) out.append("\n").append(indent, ' ');
  out += value.isArray() ? ']' : '}';
}

class SceneWriter {
 public:
  SceneWriter(Node& scene, const SceneDestination& destination, World& world, Definitions& definitions)
      : scene_(scene),
        destination_(destination),
        world_(world),
        schema_(world.schema),
        instances_(definitions, world),
        source_(world.get<Scene>(scene)->source) {}

  Result<Value> write() {
    chooseIds();
    Value root;
    if (!source_.schema.empty()) root.append("$schema", source_.schema);
    root.append("format", sceneFormatName);
    root.append("version", sceneFormatVersion);
    root.append("id", idOf(scene_));
    ORRERY_TRY(about(scene_, addSettings(scene_, root)));

    Value cameras = Value::array();
    Value layers = Value::array();
    for (Node* child = scene_.firstChild; child != nullptr; child = child->next) {
      if (!child->alive()) continue;
      Value& out = (child->is(NodeKind::layer) ? layers : cameras).push(headOf(*child));
      ORRERY_TRY(about(*child, addSettings(*child, out)));
      if (!child->is(NodeKind::layer)) continue;
      // A flat list, since nesting would bound the depth of the tree and indent a whole branch when it moves.
      Value& entities = out.append("entities", Value::array());
      for (Node* node = child->firstChild; node != nullptr; node = nextInTree(*node, *child)) {
        if (node->alive()) ORRERY_TRY(unlessWaiting(addEntity(*node, entities), schema_));
      }
    }
    ORRERY_TRY(checkNotWaiting(schema_));
    root.append("cameras", std::move(cameras));
    root.append("layers", std::move(layers));
    return root;
  }

  Result<Value> write(const Value& ids) {
    Value list = Value::array();
    for (const Value& id : ids.items()) {
      const Node& node = *world_.find(static_cast<Id>(static_cast<uint32_t>(id.number())));
      ORRERY_TRY(node.is(NodeKind::entity) ? unlessWaiting(addEntity(node, list), schema_)
                                           : about(node, addSettings(node, list.push(headOf(node)))));
    }
    ORRERY_TRY(checkNotWaiting(schema_));
    return list;
  }

 private:
  /// A node that came from the file keeps its id there. One that moved in may find its own taken by such a
  /// node.
  void chooseIds() {
    std::set<Id> taken;
    Id highest = Id::none;
    forEachInTree(scene_, [&](const Node& node) {
      highest = std::max(highest, node.id);
      const auto found = source_.fileIds.find(node.id);
      if (found == source_.fileIds.end()) return;
      ids_.insert(*found);
      taken.insert(found->second);
    });
    forEachInTree(scene_, [&](const Node& node) {
      if (!taken.contains(node.id) || ids_.contains(node.id)) return;
      do {
        highest = static_cast<Id>(static_cast<uint32_t>(highest) + 1);
      } while (taken.contains(highest));
      ids_.emplace(node.id, highest);
    });
  }

  [[nodiscard]] uint32_t idOf(const Node& node) const {
    const auto found = ids_.find(node.id);
    return static_cast<uint32_t>(found != ids_.end() ? found->second : node.id);
  }

  [[nodiscard]] Status about(const Node& node, Status status) const {
    if (status) return status;
    status.error().place = {};
    status.error().text.insert(0, concat("Cannot save ", world_.label(node), ": "));
    return status;
  }

  /// Turns the references in a value into the file's ids.
  Status translate(Value& value, std::string_view subject) const {
    if (!std::isfinite(value.number())) return fail(Code::invalidValue, subject, " is not a finite number.");
    if (value.referenced() == Id::none) {
      for (Value& item : value.items()) ORRERY_TRY(translate(item, subject));
      for (Member& member : value.members()) ORRERY_TRY(translate(member.value, subject));
      return {};
    }
    const Node* target = world_.find(value.referenced());
    const bool isInside = target != nullptr && (target == &scene_ || target->scene() == &scene_);
    value = Value::reference(isInside ? static_cast<Id>(idOf(*target)) : Id::none);
    if (isInside || target == nullptr || destination_.dropsOutsideReferences) return {};
    return fail(Code::invalidOperation, subject, " refers to ", world_.label(*target), ", which is outside ",
                world_.label(scene_),
                ". Clear it, or pass { dropOutsideReferences: true } to save it as null.");
  }

  [[nodiscard]] Result<Value> valueOf(const Row& row, const ComponentType& type, const Field& field) const {
    Value value = loadField(field, row.data(), schema_.assetPaths);
    if (field.type == FieldType::entity || field.type == FieldType::list || field.type == FieldType::json)
      ORRERY_TRY(translate(value, concat(type.name, ".", field.name)));
    return value;
  }

  void relocate(Value& path) const {
    if (!source_.absolutePaths.contains(std::string(path.string())))
      path = relativePath(destination_.file, path.string(), destination_.base);
  }

  Status addField(const ComponentType& type, const Field& field, Value value, Value& out) const {
    ORRERY_TRY(parseField(field, value, {.owner = type.name}));
    if (field.type == FieldType::list || field.type == FieldType::json)
      ORRERY_TRY(checkDepth(value, concat(type.name, ".", field.name)));
    if (field.type == FieldType::asset) relocate(value);
    if (field.elementType == FieldType::asset) {
      for (Value& path : value.items()) relocate(path);
    }
    for (Value* path : nestedPictures(field, value)) relocate(*path);
    out.append(field.name, std::move(value));
    return {};
  }

  Status addProperties(const Value& properties, Value& out) const {
    if (properties.members().empty()) return {};
    for (auto& [key, value] : out.append("properties", properties).members()) {
      const std::string subject = concat("The property ", inQuotes(key));
      ORRERY_TRY(translate(value, subject));
      ORRERY_TRY(checkDepth(value, subject));
    }
    return {};
  }

  [[nodiscard]] Value headOf(const Node& node, const Base& base = {}) const {
    Value out;
    out.append("id", idOf(node));
    if (world_.nodes.nameOf(node) != (base.part != nullptr ? base.part->name : base.definition))
      out.append("name", world_.nodes.nameOf(node));
    if (!base.definition.empty()) out.append("definition", base.definition);
    if (base.part != nullptr) out.append("part", base.path);
    if (const Node* parent = node.parentEntity()) out.append("parent", idOf(*parent));
    if (node.active != (base.part == nullptr || base.part->active)) out.append("active", node.active);
    return out;
  }

  Status addSettings(const Node& node, Value& out) const {
    for (const Row* row = node.firstRow; row != nullptr; row = row->next) {
      const ComponentType& type = world_.pool(row->type).type();
      for (const Field& field : type.fields) {
        if (field.isReadOnly) continue;
        ORRERY_ASSIGN(Value value, valueOf(*row, type, field));
        // The defaults of these depend on the size of the game that loads the file.
        const bool isAlwaysWritten = field.name == "position" || field.name == "parallaxOrigin";
        if (isAlwaysWritten || value != loadField(field, type.defaults.data(), schema_.assetPaths))
          ORRERY_TRY(addField(type, field, std::move(value), out));
      }
    }
    return node.origin != nullptr ? addProperties(node.origin->ownProperties, out) : Status();
  }

  /// Whether loading would give a field this value, where the definition gives it one with references.
  [[nodiscard]] bool isLinkedTo(Value defined, const Value& value, const Node& entity,
                                const Blueprint& base) const {
    // Any other reference in a definition holds an id of this run, not of the file.
    bool hasOnlyLinks = true;
    mapReferences(defined, [&](Id id) {
      hasOnlyLinks &= base.linkOf(id) != nullptr;
      return base.follow(entity, id);
    });
    return hasOnlyLinks && translate(defined, {}) && defined == value;
  }

  /// The fields of a row that differ from what loading would give them from `start` and the properties.
  Result<Value> overridesOf(const Row& row, const Record& start, const Value& properties,
                            const Blueprint& base) {
    const ComponentType& type = start.type();
    if (type.validate != nullptr) ORRERY_TRY(type.validate(row.data()));
    ORRERY_ASSIGN(const Value given, valuesFromProperties(type, properties, destination_.file, schema_));
    for (const Member& property : given.members()) ORRERY_TRY(type.writableField(property.key, {}));
    Value out = Value::object();
    for (const Field& field : type.fields) {
      ORRERY_ASSIGN(Value value, valueOf(row, type, field));
      const Value* property = given.find(field.name);
      const auto below = property != nullptr
                             ? parseField(field, *property, {destination_.file})
                             : Result<Value>(loadField(field, start.data(), schema_.assetPaths));
      const bool isLinked = below && property == nullptr && holdsReference(*below);
      if (isLinked ? isLinkedTo(*below, value, *row.owner, base) : below && *below == value) continue;
      ORRERY_TRY(addField(type, field, std::move(value), out));
    }
    const auto* extra = world_.trait<SceneFileData>(type.index);
    if (Value data = extra != nullptr ? extra->write(row) : Value(); !data.isNull())
      out.append(extra->key, std::move(data));
    return out;
  }

  [[nodiscard]] Value keysOf(const ComponentTypes& types) const {
    Value keys = Value::array();
    for (const ComponentType* type : types) keys.push(componentKey(*type, schema_));
    return keys;
  }

  Status addComponents(const Node& entity, const Blueprint& base, Value& out) {
    Blueprint inherited{.components = base.components};
    ComponentTypes removed;
    for (const Record& record : inherited.components) {
      if (World::row(entity, record.type()) == nullptr) removed.push_back(&record.type());
    }
    ComponentTypes present;
    ComponentTypes listed;
    ComponentTypes disabled;
    bool isSwitched = false;
    Value components;
    for (const Row* row = entity.firstRow; row != nullptr; row = row->next) {
      const ComponentType& type = world_.pool(row->type).type();
      if (row->is(Row::removed) || type.isInternal) continue;
      const Record* start = inherited.find(type);
      present.push_back(&type);
      if (row->is(Row::disabled)) disabled.push_back(&type);
      isSwitched |=
          row->is(Row::disabled) != (std::ranges::find(base.disabled, &type) != base.disabled.end());
      ORRERY_ASSIGN(Value values,
                    overridesOf(*row, start != nullptr ? *start : type.defaults, out["properties"], base));
      if (start != nullptr && values.members().empty()) continue;
      listed.push_back(&type);
      components.append(componentKey(type, schema_), std::move(values));
    }
    ORRERY_ASSIGN(const Blueprint loaded, startingPoint(std::move(inherited), schema_, removed, listed, {}));
    if (!removed.empty()) out.append("removed", keysOf(removed));
    if (!std::ranges::equal(loaded.components, present, {}, [](const Record& each) { return &each.type(); }))
      out.append("order", keysOf(present));
    if (isSwitched) out.append("disabled", keysOf(disabled));
    instances_.describeChildren(entity, base, out);
    if (!components.isNull()) out.append("components", std::move(components));
    return {};
  }

  Status addEntity(const Node& entity, Value& entities) {
    auto base = instances_.baseOf(entity);
    if (!base) return about(entity, base.takeStatus());
    Value& out = entities.push(headOf(entity, *base));
    ORRERY_TRY(about(entity, addProperties(propertiesToStore(entity, *base), out)));
    return about(entity, addComponents(entity, *base->blueprint, out));
  }

  Node& scene_;
  const SceneDestination& destination_;
  World& world_;
  Schema& schema_;
  Instances instances_;
  const SceneSource& source_;
  /// Of the nodes that are not written under their own.
  std::map<Id, Id> ids_;
};

}  // namespace

Result<std::string> writeScene(Node& scene, const SceneDestination& destination, World& world,
                               Definitions& definitions) {
  ORRERY_ASSIGN(const Value root, SceneWriter(scene, destination, world, definitions).write());
  std::string text;
  layOut(root, 0, text);
  text += '\n';
  ORRERY_TRY(checkSceneSize(text, destination.file));
  return text;
}

Result<Value> writeNodes(Node& scene, const Value& ids, const SceneDestination& destination, World& world,
                         Definitions& definitions) {
  return SceneWriter(scene, destination, world, definitions).write(ids);
}

}  // namespace orrery
