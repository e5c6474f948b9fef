#pragma once

#include "engine/engine.h"
#include "scene/tile_packing.h"

namespace orrery {

/// Calls `visit(key, part)` for each part of an Engine that has `Value save() const` and `Status
/// load(Value)`.
template <class AnyEngine, class Visit>
void forEachSavedPart(AnyEngine& engine, Visit visit) {
  visit("screens", engine.screens);
  visit("input", engine.input);
  visit("physics", engine.physics);
  visit("volumes", engine.volumes);
}

/// One node as a save has it, less its origin.
Value saveNode(const Engine& engine, const Node& node);

/// Writes the state of a game as JSON, as docs/saves.md lays it out, less the keys that the host adds. The
/// text comes in pieces, so that a large game is never in memory twice. Nothing may change the game
/// meanwhile.
class Saver {
 public:
  /// `withHeld` adds the keys and buttons that are down.
  Saver(const Engine& engine, bool withHeld);

  /// Empty once all has been given.
  std::string nextPiece();

 private:
  void writeNode(const Node& node, std::string& piece);
  void writeTileBlock(std::string& piece);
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
  /// By slot: the place in `listed_`.
  std::vector<uint32_t> ranks_;
  size_t written_ = 0;
  /// Set while in the middle of a node's edited tiles, with the text that follows them.
  std::optional<TilePacker> tiles_;
  std::string afterTiles_;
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
  /// More of the edited tiles of a node that has been added, for those that are too many for one piece.
  Status addTiles(Id id, const Value& packed);
  Status finish();

 private:
  /// What may refer to any other node, and so waits until all are there.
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
