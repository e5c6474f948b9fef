#include "engine/inventory.h"

#include "content/json.h"
#include "flow/timers.h"
#include "scene/map_object.h"
#include "scene/transform.h"
#include "world/saved.h"

namespace orrery {
namespace {

/// Only namesakes are told apart by a digest, so a short one will do.
uint32_t shortDigest(const Hasher& hasher) { return hasher.digest() >> 40; }

class InventoryWriter {
 public:
  explicit InventoryWriter(const World& world) : world_(world) {}

  void addNode(const Node& node, const Node& root) {
    startLabel(nodeKindNames[static_cast<size_t>(node.kind)], world_.nodes.nameOf(node),
               node.origin != nullptr ? std::string_view(node.origin->definition) : "");
    Hasher place;
    Hasher values;
    if (node.parent != nullptr) place.addText(world_.nodes.nameOf(*node.parent));
    if (node.origin != nullptr) addData(node.origin->ownProperties, values);
    for (const Row* row = node.firstRow; row != nullptr; row = row->next) {
      const ComponentType& type = world_.pool(row->type).type();
      if (row->is(Row::removed)) continue;
      const bool isPlace = &type == &world_.type<Transform>();
      if (!type.isInternal && (!isPlace || node.is(NodeKind::system))) label_.types.push_back(&type);
      for (const Field& field : type.fields) {
        // A section is known by its camera, as an entity is by where it stands.
        const bool isCamera = node.is(NodeKind::section) && field.type == FieldType::entity;
        addField(field, *row, isPlace || isCamera ? place : values);
      }
    }
    const bool isChild = node.parent != nullptr && node.parent->is(NodeKind::entity);
    const Id owner = isChild ? node.parent->id : &node == &root ? Id::none : root.id;
    const auto* object = world_.get<MapObject>(node);
    addRow(static_cast<uint32_t>(node.id), owner, object != nullptr ? object->id : 0, place, values);
  }

  void addTimer(const Timer& timer, const Node& owner) {
    const Value saved = timer.save();
    std::string name = timer.name;
    if (name.empty()) name = concat(saved["message"].string(), saved["steps"].items()[0]["message"].string());
    Hasher values;
    for (const char* key : {"steps", "delay", "repeat", "data"}) addData(saved[key], values);
    startLabel("timer", name);
    addRow(timer.serial, owner.id, 0, {}, values);
  }

  void addState(const Value& entry) {
    startLabel("state", entry["name"].string());
    addRow(entry["serial"].number(), Id::none, 0, {}, {});
  }

  [[nodiscard]] std::string text() const {
    return concat(R"({"labels":)", writeJson(labels_), R"(,"rows":[)", rows_, "]}");
  }

 private:
  struct Label {
    std::array<std::string_view, 3> texts;
    std::vector<const ComponentType*> types;
  };

  void startLabel(std::string_view kind, std::string_view name, std::string_view definition = {}) {
    label_.texts = {kind, name, definition};
    label_.types.clear();
  }

  void addField(const Field& field, const Row& row, Hasher& hasher) const {
    const AssetPaths& paths = world_.schema.assetPaths;
    if (field.type == FieldType::entity || field.type == FieldType::list || field.type == FieldType::json)
      addData(loadField(field, row.data(), paths), hasher);
    else
      hashField(field, row.data(), paths, hasher);
  }

  /// An update changes ids, so a reference counts by the names of its node and of that node's parent.
  void addData(const Value& data, Hasher& hasher) const {
    if (data.referenced() != Id::none) {
      const Node* node = world_.find(data.referenced());
      if (node != nullptr) hasher.addText(world_.nodes.nameOf(*node));
      if (node != nullptr && node->parent != nullptr) hasher.addText(world_.nodes.nameOf(*node->parent));
    } else if (data.isArray() || data.isObject()) {
      for (const Value& item : data.items()) addData(item, hasher);
      for (const auto& [key, member] : data.members()) {
        hasher.addText(key);
        addData(member, hasher);
      }
    } else {
      data.hash(hasher);
    }
  }

  size_t indexOfLabel() {
    Hasher key;
    for (const std::string_view text : label_.texts) key.addText(text);
    for (const ComponentType* type : label_.types) key.addInteger(type->index);
    const auto [known, isNew] = labelIndexes_.try_emplace(key.digest(), labels_.items().size());
    if (isNew) {
      Value& label = labels_.push(Value::array({label_.texts[0], label_.texts[1], label_.texts[2]}));
      for (const ComponentType* type : label_.types) label.push(savedName(*type));
    }
    return known->second;
  }

  /// For the thing that `label_` describes.
  void addRow(double number, Id owner, int32_t idInMap, const Hasher& place, const Hasher& values) {
    const std::array<int64_t, 6> row{static_cast<int64_t>(number),
                                     static_cast<uint32_t>(owner),
                                     static_cast<int64_t>(indexOfLabel()),
                                     idInMap,
                                     shortDigest(place),
                                     shortDigest(values)};
    for (const int64_t each : row) (rows_ += rows_.empty() ? "" : ",") += std::to_string(each);
  }

  const World& world_;
  /// Kept from one thing to the next, since a large game has many and few labels.
  Label label_;
  Value labels_ = Value::array();
  std::map<uint64_t, size_t> labelIndexes_;
  std::string rows_;
};

}  // namespace

std::string writeInventory(const Engine& engine, uint32_t lastId, double lastSerial) {
  const World& world = engine.world;
  InventoryWriter writer(world);
  for (Node* root = world.nodes.firstRoot(); root != nullptr; root = root->next) {
    forEachInTree(*root, [&](const Node& node) {
      if (!node.alive()) return;
      if (static_cast<uint32_t>(node.id) > lastId) writer.addNode(node, *root);
      for (const Timer& timer : timersOf(world, node)) {
        if (timer.serial > lastSerial) writer.addTimer(timer, node);
      }
    });
  }
  for (const Value& entry : engine.states.stack()) {
    if (entry["serial"].number() > lastSerial) writer.addState(entry);
  }
  return writer.text();
}

}  // namespace orrery
