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
    Value label = labelOf(nodeKindNames[static_cast<size_t>(node.kind)], world_.nodes.nameOf(node));
    Hasher place;
    Hasher values;
    if (node.parent != nullptr) place.addText(world_.nodes.nameOf(*node.parent));
    if (node.origin != nullptr) label.items()[2] = node.origin->definition;
    for (const Row* row = node.firstRow; row != nullptr; row = row->next) {
      const ComponentType& type = world_.pool(row->type).type();
      if (type.isInternal || row->is(Row::removed)) continue;
      const bool isPlace = &type == &world_.type<Transform>();
      if (!isPlace || node.is(NodeKind::system)) label.push(savedName(type));
      for (const Field& field : type.fields) {
        // The ids in references are the very thing that an update changes.
        if (field.type != FieldType::entity && field.elementType != FieldType::entity)
          hashField(field, row->data(), world_.schema.assetPaths, isPlace ? place : values);
      }
    }
    const auto* object = world_.get<MapObject>(node);
    addRow(static_cast<uint32_t>(node.id), &node == &root ? Id::none : root.id, std::move(label),
           object != nullptr ? object->id : 0, place, values);
  }

  void addTimer(const Timer& timer, const Node& owner) {
    const Value saved = timer.save();
    std::string name = timer.name;
    if (name.empty()) name = concat(saved["message"].string(), saved["steps"].items()[0]["message"].string());
    Hasher steps;
    saved["steps"].hash(steps);
    addRow(timer.serial, owner.id, labelOf("timer", name), 0, {}, steps);
  }

  void addState(const Value& entry) {
    addRow(entry["serial"].number(), Id::none, labelOf("state", entry["name"].string()), 0, {}, {});
  }

  [[nodiscard]] std::string text() const {
    return concat(R"({"labels":)", writeJson(labels_), R"(,"rows":[)", rows_, "]}");
  }

 private:
  static Value labelOf(std::string_view kind, std::string_view name) {
    return Value::array({kind, name, ""});
  }

  void addRow(double number, Id owner, Value label, int32_t idInMap, const Hasher& place,
              const Hasher& values) {
    Hasher key;
    label.hash(key);
    const auto [known, isNew] = labelIndexes_.try_emplace(key.digest(), labels_.items().size());
    if (isNew) labels_.push(std::move(label));
    rows_ += concat(rows_.empty() ? "" : ",", number, ",", static_cast<uint32_t>(owner), ",", known->second,
                    ",", idInMap, ",", shortDigest(place), ",", shortDigest(values));
  }

  const World& world_;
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
