#pragma once

#include <functional>

#include "core/engine/engine.h"

namespace orrery {

/// The trait of a component whose saved state may be too large to write at once. That state is an object
/// whose last member is an empty list, which is then filled block by block.
struct BlockState {
  /// Returns a function that gives one block at each call, and null after the last.
  std::function<Value()> (*write)(const Row& row, const Value& state);
  /// Loads the state with some of its blocks, and is called until all are loaded. The state may be damaged.
  Status (*read)(Row& row, const Value& state);
};

/// The node's component that has a `BlockState`, or none. It can have only one.
Row* rowWithBlocks(const World& world, const Node& node);

/// One node in the form of a save, without its origin.
Value saveNode(const Engine& engine, const Node& node);

/// Writes the state of a game as JSON, as docs/saves.md lays it out, without the keys that the host adds. The
/// text comes in pieces, so that a large game is never in memory twice. Nothing may change the game
/// meanwhile.
class Saver {
 public:
  /// `withHeld` adds the keys and buttons that are down.
  Saver(const Engine& engine, bool withHeld);

  /// The next piece of text; empty at the end.
  std::string nextPiece();

 private:
  void writeNode(const Node& node, std::string& piece);
  void writeBlock(std::string& piece);
  size_t indexOf(const Origin& origin);
  [[nodiscard]] Value idsIfShuffled(const std::vector<const Node*>& nodes) const;
  [[nodiscard]] Value writeUpdateOrder() const;
  [[nodiscard]] Value writeNamesakes() const;
  Value writeRest();

  const Engine& engine_;
  const World& world_;
  bool withHeld_;
  /// The living nodes, in tree order.
  std::vector<const Node*> listed_;
  /// Each node's index in `listed_`, by the node's slot.
  std::vector<uint32_t> ranks_;
  size_t written_ = 0;
  /// Set while a component's blocks are being written. `afterBlocks_` is the text that follows them.
  std::function<Value()> nextBlock_;
  std::string afterBlocks_;
  bool hasWrittenBlock_ = false;
  Value origins_ = Value::array();
  std::map<std::string, size_t, std::less<>> originIndexes_;
};

/// Replaces the state between ticks, and runs no hook: call `begin`, `addNodes` for each piece of the save's
/// nodes, and `finish`. A failure leaves the game half restored, so the caller keeps a copy of memory.
class Restorer {
 public:
  /// `saved` need not have the nodes.
  Restorer(Engine& engine, Value saved) : engine_(engine), world_(engine.world), saved_(std::move(saved)) {}

  Status begin();
  Status addNodes(Value nodes);
  /// Loads more blocks of the `BlockState` of a node that has been added.
  Status addBlocks(Id id, const Value& packed);
  Status finish();

 private:
  /// Saved data that may refer to other nodes, and so is loaded after all nodes exist.
  struct Unfinished {
    Node* node;
    /// None for a system's own data.
    Row* row;
    Value state;
  };

  Status makeNode(Value& saved);
  Status addSaved(Node& node, Value& saved);
  void restoreOrders();
  Status addNeeds(Node& node);
  Status restoreParts();

  Engine& engine_;
  World& world_;
  Value saved_;
  std::vector<std::shared_ptr<const Origin>> origins_;
  std::vector<Node*> made_;
  std::vector<Unfinished> unfinished_;
};

}  // namespace orrery
