#include "modules/maps/scene_tiles.h"

#include "modules/maps/tile_map.h"

namespace orrery {
namespace {

/// A tile that the file sets, which can only be checked once its map has loaded.
struct EditedTile {
  Gid gid = 0;
  TextPosition position{};
};

Status checkEditedTiles(AssetId id, std::span<const EditedTile> tiles, const Assets& assets,
                        const std::string& file) {
  const auto* map = assets.find<MapAsset>(id);
  for (const auto& [gid, position] : tiles) {
    if (map != nullptr && map->hasTile(gid)) continue;
    return failAt({file, position}, Code::invalidScene, "No tileset of ", inQuotes(assets.paths.path(id)),
                  " has a tile with the gid ", withoutFlags(gid), ".");
  }
  return {};
}

Value writeTileEdits(const Row& row) {
  const auto& tileMap = row.as<TileMap>();
  Value edits;
  for (const auto& [cell, gid] : tileMap.edits.list()) edits.push(Value::array({cell.x, cell.y, gid}));
  return edits;
}

Status readTileEdits(const Value& edits, const std::string& file, Record& record, ScenePlan& plan) {
  auto& tileMap = record.as<TileMap>();
  std::vector<EditedTile> unchecked;
  const auto refuse = [&](const Value& value) {
    return failAt({file, value.position}, Code::invalidScene,
                  "TileMap.edits must be a list of [column, row, gid], in whole numbers and at most ",
                  maxCellDistance, " cells from the map's origin.");
  };
  if (!edits.isArray()) return refuse(edits);
  for (const Value& edit : edits.items()) {
    const auto parts = edit.items();
    if (parts.size() != 3) return refuse(edit);
    const auto x = parseField({.type = FieldType::integer}, parts[0], {});
    const auto y = parseField({.type = FieldType::integer}, parts[1], {});
    // TileEdits uses a gid with all bits set to mean "no edit".
    const auto number = parseField({.min = 0, .max = UINT32_MAX - 1}, parts[2], {});
    if (!x || !y || !number || number->number() != std::floor(number->number())) return refuse(edit);
    const Cell cell{static_cast<int32_t>(x->number()), static_cast<int32_t>(y->number())};
    if (!allCells.contains(cell)) return refuse(edit);
    const auto gid = static_cast<Gid>(number->number());
    tileMap.edits.set(cell, gid);
    if (gid != 0) unchecked.push_back({.gid = gid, .position = edit.position});
  }
  plan.lastChecks.emplace_back(
      [map = tileMap.map, tiles = std::move(unchecked)](const Assets& assets, const std::string& source) {
        return checkEditedTiles(map, tiles, assets, source);
      });
  return {};
}

Status makeSolid(ScenePlan& plan, const Value& layerNames, const World& world) {
  for (const Value& name : layerNames.isString() ? std::span(&layerNames, 1) : layerNames.items()) {
    std::vector<std::string_view> names;
    std::string_view layer;
    bool isFound = false;
    for (ScenePlan::Item& item : plan.items) {
      if (item.kind == NodeKind::layer) layer = item.name;
      Record* tiles = item.blueprint.find(world.type<TileMap>());
      if (tiles == nullptr) continue;
      names.push_back(layer);
      if (layer == name.string()) tiles->as<TileMap>().solid = isFound = true;
    }
    if (isFound) continue;
    return failAt({plan.settings.source.file}, Code::unknownName, "solid names ", name.describe(),
                  ", but the scene has no layer of that name with a TileMap.",
                  suggestion(name.string(), names));
  }
  return {};
}

}  // namespace

const SceneFileData tileEditsInFiles{"edits", writeTileEdits, readTileEdits};
const SceneOption solidOption{"solid", makeSolid};

}  // namespace orrery
