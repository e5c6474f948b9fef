#include "core/calls/calls.h"
#include "core/engine/inventory.h"
#include "core/engine/saving.h"

namespace orrery::calls {
namespace {

/// A save or a restore that is under way.
struct Transfer {
  std::optional<Saver> saver;
  std::optional<Restorer> restorer;
};

void beginSave(const Engine& engine, Transfer& transfer, bool withHeld) {
  transfer.saver.emplace(engine, withHeld);
}

std::string nextSavePiece(Transfer& transfer) {
  const BulkWork bulk;
  return transfer.saver->nextPiece();
}

void endSave(Transfer& transfer) { transfer.saver.reset(); }

/// As a save has them.
Value saveSystems(const Engine& engine) {
  Value saved = Value::array();
  for (const auto& system : engine.systems.all()) {
    if (system->node().alive()) saved.push(saveNode(engine, system->node()));
  }
  return saved;
}

// These take JSON as text, since a save may hold what does not parse.

Status beginRestore(Engine& engine, Transfer& transfer, std::string_view saveWithoutNodes) {
  const BulkWork bulk;
  ORRERY_ASSIGN(Value saved, parseJson(saveWithoutNodes, {}, JsonDialect::generated));
  engine.assets.paths.takeMentions();
  return transfer.restorer.emplace(engine, std::move(saved)).begin();
}

Status restoreNodes(Transfer& transfer, std::string_view text) {
  const BulkWork bulk;
  ORRERY_ASSIGN(Value nodes, parseJson(text, {}, JsonDialect::generated));
  return transfer.restorer->addNodes(std::move(nodes));
}

Status restoreBlocks(Transfer& transfer, Id node, std::string_view text) {
  ORRERY_ASSIGN(const Value state, parseJson(text, {}, JsonDialect::generated));
  return transfer.restorer->addBlocks(node, state);
}

/// Gives {path, type, askedAt} for each asset that the restored fields name.
Result<Value> finishRestore(World& world, Transfer& transfer) {
  const BulkWork bulk;
  Status status = transfer.restorer->finish();
  transfer.restorer.reset();
  ORRERY_TRY(status.takeStatus());
  AssetTypes types;
  for (const auto& pool : world.pools())
    pool->forEach([&](const Row& row) { noteAssetTypes(pool->type(), row.data(), types); });
  AssetPaths& paths = world.schema.assetPaths;
  Value needs = Value::array();
  for (const auto& [id, place] : paths.takeMentions())
    needs.push(needToValue(paths.path(id), place, types[id]));
  return needs;
}

Value usedIds(const World& world) { return world.nodes.saveIds(); }

}  // namespace

void addSaves(Module& module) {
  module.service<Transfer>();
  module.function<&beginSave>("beginSave", "withHeld");
  module.function<&nextSavePiece>("nextSavePiece");
  module.function<&endSave>("endSave");
  module.function<&saveSystems>("saveSystems");
  module.function<&beginRestore>("beginRestore", "saveWithoutNodes");
  module.function<&restoreNodes>("restoreNodes", "nodes");
  module.function<&restoreBlocks>("restoreBlocks", "node state");
  module.function<&finishRestore>("finishRestore");
  module.function<&writeInventory>("inventory", "afterId afterSerial");
  module.function<&usedIds>("usedIds");
}

}  // namespace orrery::calls
