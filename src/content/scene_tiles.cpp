#include "content/scene_tiles.h"

namespace orrery {

Value writeTileEdits(const TileMap& tileMap) {
  Value edits;
  for (const auto& [cell, gid] : tileMap.edits.list()) edits.push(Value::array({cell.x, cell.y, gid}));
  return edits;
}

Status readTileEdits(const Value& edits, const std::string& file, TileMap& tileMap,
                     std::vector<ScenePlan::EditedTile>& unchecked) {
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
    // All bits set is how TileEdits spells "no edit".
    const auto number = parseField({.min = 0, .max = UINT32_MAX - 1}, parts[2], {});
    if (!x || !y || !number || number->number() != std::floor(number->number())) return refuse(edit);
    const Cell cell{static_cast<int32_t>(x->number()), static_cast<int32_t>(y->number())};
    if (!allCells.contains(cell)) return refuse(edit);
    const auto gid = static_cast<Gid>(number->number());
    tileMap.edits.set(cell, gid);
    if (gid != 0) unchecked.push_back({.gid = gid, .position = edit.position});
  }
  return {};
}

Status checkEditedTiles(const ScenePlan& plan, const Assets& assets) {
  for (const auto& [map, gid, position] : plan.editedTiles) {
    const Asset* asset = assets.find(map);
    if (asset != nullptr && asset->kind() == AssetKind::map &&
        static_cast<const MapAsset*>(asset)->hasTile(gid))
      continue;
    return failAt({plan.settings.source.file, position}, Code::invalidScene, "No tileset of ",
                  inQuotes(assets.paths.path(map)), " has a tile with the gid ", withoutFlags(gid), ".");
  }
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

}  // namespace orrery
