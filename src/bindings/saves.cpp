#include <emscripten/stack.h>
#include <unistd.h>

#include "bindings/bulk_work.h"
#include "bindings/session.h"
#include "engine/inventory.h"
#include "engine/saving.h"
#include "flow/pace.h"
#include "scene/tile_map.h"

namespace orrery::bindings {
namespace {

std::optional<Saver> saver;
std::optional<Restorer> restorer;

void beginSave(bool withHeld) { saver.emplace(engine(), withHeld); }

std::string nextSavePiece() {
  const BulkWork bulk;
  return saver->nextPiece();
}

void endSave() { saver.reset(); }

/// As a save has them.
std::string saveSystems() {
  Value saved = Value::array();
  for (const auto& system : engine().systems.all()) {
    if (system->node().alive()) saved.push(saveNode(engine(), system->node()));
  }
  return writeJson(saved);
}

/// Takes a save without its nodes.
void beginRestore(const std::string& text) {
  const BulkWork bulk;
  auto saved = parseJson(text, {}, JsonDialect::generated);
  if (!succeeded(saved.takeStatus())) return;
  world().schema.assetPaths.takeMentions();
  succeeded(restorer.emplace(engine(), std::move(*saved)).begin());
}

void restoreNodes(const std::string& text) {
  const BulkWork bulk;
  auto nodes = parseJson(text, {}, JsonDialect::generated);
  if (succeeded(nodes.takeStatus())) succeeded(restorer->addNodes(std::move(*nodes)));
}

void restoreTiles(uint32_t node, const std::string& packed) {
  auto parsed = parseJson(packed, {}, JsonDialect::generated);
  if (succeeded(parsed.takeStatus())) succeeded(restorer->addTiles(static_cast<Id>(node), *parsed));
}

/// Gives {path, type, askedAt} for each asset that the restored fields name.
std::string finishRestore() {
  const BulkWork bulk;
  const bool isRestored = succeeded(restorer->finish());
  restorer.reset();
  if (!isRestored) return {};
  AssetPaths& paths = world().schema.assetPaths;
  std::set<AssetId> maps;
  world().pool<TileMap>().forEach([&](const Row& row) { maps.insert(row.as<TileMap>().map); });
  Value needs = Value::array();
  for (const auto& [id, place] : paths.takeMentions())
    needs.push(needToValue(paths.path(id), place, maps.contains(id)));
  return writeJson(needs);
}

std::string inventory(uint32_t afterId, double afterSerial) {
  return writeInventory(engine(), afterId, afterSerial);
}

// Between two calls the stack is empty, so these bound all that a copy of the game needs.
uintptr_t memoryStart() { return emscripten_stack_get_base(); }
uintptr_t memoryEnd() { return addressOf(sbrk(0)); }

uint32_t lastId() { return world().nodes.lastId(); }
std::string usedIds() { return writeJson(world().nodes.saveIds()); }

double lastSerial() {
  const Pace* pace = findGameWide<Pace>(world());
  return pace != nullptr ? pace->lastSerial : 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(saves) {
  emscripten::function("beginSave", &beginSave);
  emscripten::function("nextSavePiece", &nextSavePiece);
  emscripten::function("endSave", &endSave);
  emscripten::function("saveSystems", &saveSystems);
  emscripten::function("beginRestore", &beginRestore);
  emscripten::function("restoreNodes", &restoreNodes);
  emscripten::function("restoreTiles", &restoreTiles);
  emscripten::function("finishRestore", &finishRestore);
  emscripten::function("inventory", &inventory);
  emscripten::function("usedIds", &usedIds);
  emscripten::function("lastSerial", &lastSerial);
  emscripten::function("memoryStart", &memoryStart);
  emscripten::function("memoryEnd", &memoryEnd);
  emscripten::function("lastId", &lastId);
}

}  // namespace orrery::bindings
