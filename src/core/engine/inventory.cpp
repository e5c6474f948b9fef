#include "core/engine/inventory.h"

#include <charconv>

#include "core/content/json.h"
#include "core/scene/transform.h"
#include "core/world/saved.h"

namespace orrery {
namespace {

/// A hash only has to tell apart things with the same name, so a short one will do.
uint32_t shortDigest(const Hasher& hasher) { return hasher.digest() >> 40; }

}  // namespace

void InventoryWriter::addNode(const Node& node, const Node& root) {
  startLabel(nodeKindNames[static_cast<size_t>(node.kind)], world_.nodes.nameOf(node),
             node.origin != nullptr ? std::string_view(node.origin->definition) : "");
  Hasher place;
  Hasher values;
  int32_t idInFile = 0;
  if (node.parent != nullptr) place.addText(world_.nodes.nameOf(*node.parent));
  if (node.origin != nullptr) addData(node.origin->ownProperties, values);
  for (const Row* row = node.firstRow; row != nullptr; row = row->next) {
    const ComponentType& type = world_.pool(row->type).type();
    if (row->is(Row::removed)) continue;
    if (const auto* known = world_.trait<IdInFile>(row->type)) idInFile = known->of(*row);
    const bool isPlace = &type == &world_.type<Transform>();
    if (!type.isInternal && (!isPlace || node.is(NodeKind::system))) label_.types.push_back(&type);
    for (const Field& field : type.fields) {
      // A section is identified by its camera, as an entity is by its position.
      const bool isCamera = node.is(NodeKind::section) && field.type == FieldType::entity;
      addField(field, *row, isPlace || isCamera ? place : values);
    }
  }
  const bool isChild = node.parent != nullptr && node.parent->is(NodeKind::entity);
  const Id owner = isChild ? node.parent->id : &node == &root ? Id::none : root.id;
  addRow(static_cast<uint32_t>(node.id), owner, idInFile, place, values);
}

void InventoryWriter::addSerial(std::string_view kind, std::string_view name, double serial, Id owner,
                                std::span<const Value> values) {
  Hasher digest;
  for (const Value& value : values) addData(value, digest);
  startLabel(kind, name);
  addRow(serial, owner, 0, {}, digest);
}

std::string InventoryWriter::text() const {
  return concat(R"({"labels":)", writeJson(labels_), R"(,"rows":[)", rows_, "]}");
}

void InventoryWriter::startLabel(std::string_view kind, std::string_view name, std::string_view definition) {
  label_.texts = {kind, name, definition};
  label_.types.clear();
}

void InventoryWriter::addField(const Field& field, const Row& row, Hasher& hasher) const {
  const AssetPaths& paths = world_.schema.assetPaths;
  if (field.type == FieldType::entity || field.type == FieldType::list || field.type == FieldType::json)
    addData(loadField(field, row.data(), paths), hasher);
  else
    hashField(field, row.data(), paths, hasher);
}

/// An update changes ids, so a reference is hashed as the names of its node and of that node's parent.
void InventoryWriter::addData(const Value& data, Hasher& hasher) const {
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

size_t InventoryWriter::indexOfLabel() {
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
void InventoryWriter::addRow(double number, Id owner, int32_t idInFile, const Hasher& place,
                             const Hasher& values) {
  const std::array<int64_t, 6> row{static_cast<int64_t>(number),
                                   static_cast<uint32_t>(owner),
                                   static_cast<int64_t>(indexOfLabel()),
                                   idInFile,
                                   shortDigest(place),
                                   shortDigest(values)};
  // A row is appended in one go for speed, since a large game's first tick waits for this.
  constexpr size_t longestNumber = 21;
  std::array<char, 6 * longestNumber> text{};
  char* end = text.data();
  for (const int64_t each : row) {
    *end++ = ',';
    end = std::to_chars(end, text.data() + text.size(), each).ptr;
  }
  const char* start = text.data() + (rows_.empty() ? 1 : 0);
  rows_.append(start, end - start);
}

std::string writeInventory(const Engine& engine, uint32_t lastId, double lastSerial) {
  const World& world = engine.world;
  InventoryWriter writer(world);
  const auto parts = world.extensions<const InventoryPart>();
  for (Node* root = world.nodes.firstRoot(); root != nullptr; root = root->next) {
    forEachInTree(*root, [&](const Node& node) {
      if (!node.alive()) return;
      if (static_cast<uint32_t>(node.id) > lastId) writer.addNode(node, *root);
      for (const InventoryPart& part : parts) part.add(writer, world, &node, lastSerial);
    });
  }
  for (const InventoryPart& part : parts) part.add(writer, world, nullptr, lastSerial);
  return writer.text();
}

}  // namespace orrery
