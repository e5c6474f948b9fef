#pragma once

#include <map>

#include "core/engine/engine.h"

namespace orrery {

/// Writes the inventory: for each thing, a label and hashes of its position and its values.
class InventoryWriter {
 public:
  explicit InventoryWriter(const World& world) : world_(world) {}

  void addNode(const Node& node, const Node& root);
  /// Adds something that has a serial number and is no node, such as a timer. `values` tell it from others of
  /// the same name.
  void addSerial(std::string_view kind, std::string_view name, double serial, Id owner,
                 std::span<const Value> values = {});
  [[nodiscard]] std::string text() const;

 private:
  struct Label {
    std::array<std::string_view, 3> texts;
    std::vector<const ComponentType*> types;
  };

  void startLabel(std::string_view kind, std::string_view name, std::string_view definition = {});
  void addField(const Field& field, const Row& row, Hasher& hasher) const;
  void addData(const Value& data, Hasher& hasher) const;
  size_t indexOfLabel();
  void addRow(double number, Id owner, int32_t idInFile, const Hasher& place, const Hasher& values);

  const World& world_;
  /// Reused for each thing, since a large game has many things and few labels.
  Label label_;
  Value labels_ = Value::array();
  std::map<uint64_t, size_t> labelIndexes_;
  std::string rows_;
};

/// An extension that lists a module's things with serials after `lastSerial`: those of one node or, if the
/// node is null, those of the game.
struct InventoryPart {
  void (*add)(InventoryWriter& writer, const World& world, const Node* owner, double lastSerial);
};

/// The trait of a component that stores the id that its entity had in a map or other file.
struct IdInFile {
  int32_t (*of)(const Row& row);
};

/// Describes the nodes with ids above `lastId`, and the timers and states with serials above `lastSerial`,
/// well enough to find each again among what another release of the game has made. Gives JSON with:
///
/// - `labels`: [kind, name, definition, the names of its components…] each;
/// - `rows`: for each thing its id or serial, its owner, its label's index, its id in a map, and digests of
///   its place and of its values. A node's owner is its parent if that is an entity, or else its root. A
///   root's is 0.
std::string writeInventory(const Engine& engine, uint32_t lastId, double lastSerial);

}  // namespace orrery
