#include "modules/maps/tile_costs.h"

namespace orrery {

Cell wholeCell(Vec2 point) {
  const auto index = [](double at) {
    return static_cast<int32_t>(std::clamp<double>(at, -maxCellDistance - 1, maxCellDistance));
  };
  return {index(point.x), index(point.y)};
}

// `extent` would also include tiles that were erased again, which no save or scene file remembers.
CellBox cellsOfMap(const TileMap& tileMap, const TileMapView& view) {
  CellBox area{0, 0, view.grid().width, view.grid().height};
  const auto isOutside = [&](const CellBox& box) {
    return !box.empty() &&
           !(area.contains({box.left, box.top}) && area.contains({box.right - 1, box.bottom - 1}));
  };
  area.include(view.map().findTileLayer(tileMap.layer)->cells.extent());
  if (!isOutside(tileMap.edits.extent())) return area;
  std::vector<CellBox> blocks;
  tileMap.edits.blocksChangedSince(0, blocks);
  for (const CellBox& block : blocks) {
    if (!isOutside(block)) continue;
    for (const auto& [cell, gid] : tileMap.edits.list(block)) {
      if (gid != 0) area.include({cell.x, cell.y, cell.x + 1, cell.y + 1});
    }
  }
  return area;
}

Result<TileCosts> TileCosts::of(const World& world, const Node& entity, Value options,
                                std::string_view caller) {
  TileCosts costs;
  costs.options_ = std::move(options);
  const Value& given = costs.options_;
  ORRERY_TRY(costs.addLayer(world, &entity, caller));
  for (const Value& other : given["layers"].items())
    ORRERY_TRY(costs.addLayer(world, world.find(other.referenced()), caller));
  for (const Member& cost : given["costs"].members()) {
    if (std::ranges::find(costs.classes_, cost.key) != costs.classes_.end()) continue;
    return fail(Code::unknownName, caller, " has a cost for ", inQuotes(cost.key),
                ", but no tile has that class.", suggestion(cost.key, costs.classes_));
  }
  for (const Value& item : given["blocked"].items()) {
    const Vec2 cell = item.vector();
    if (cell.x != std::floor(cell.x) || cell.y != std::floor(cell.y))
      return fail(Code::invalidValue, "A blocked cell must be in whole numbers, not [", cell.x, ", ", cell.y,
                  "]. cellAt finds the cell at a point.");
    if (allCells.contains(wholeCell(cell))) costs.blocked_.set(wholeCell(cell), 1);
  }
  if (given["emptyCost"].isNumber()) costs.emptyCost_ = given["emptyCost"].number();
  if (costs.emptyCost_ > 0) costs.lowestCost = std::min(costs.emptyCost_, costs.lowestCost);
  return costs;
}

Status TileCosts::addLayer(const World& world, const Node* entity, std::string_view caller) {
  const TileMap* tileMap = entity != nullptr ? world.get<TileMap>(*entity) : nullptr;
  if (tileMap == nullptr)
    return fail(Code::invalidValue, "Each of ", caller, "'s layers must be a living entity with a TileMap.");
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(*tileMap, world.service<Assets>()));
  layers_.push_back({view, tileMap->solid, tileMap->shareMap(world.service<Assets>())});
  area.include(cellsOfMap(*tileMap, view));
  for (const Tileset& tileset : view.map().tilesets) {
    for (const auto& [id, tile] : tileset.tiles) {
      if (!tile.className.empty()) classes_.emplace_back(tile.className);
      const Value& cost = statedCost(&tile);
      if (cost.number() > 0) lowestCost = std::min(lowestCost, cost.number());
      if (cost.isNull() || cost.isNumber()) continue;
      return fail(Code::invalidValue, "The cost of tile ", id, " of the tileset ", inQuotes(tileset.name),
                  " must be a number, not ", cost.describe(), ".");
    }
  }
  return {};
}

double TileCosts::costOf(Cell cell) const {
  if (blocked_.at(cell) != 0) return 0;
  std::optional<double> cost;
  for (const auto& [view, isSolid, map] : layers_) {
    const Gid gid = view.at(cell);
    if (gid == 0) continue;
    const Value& stated = statedCost(map->tile(gid));
    if (stated.isNull() && isSolid && map->obstructs(gid)) return 0;
    cost = stated.isNull() ? cost.value_or(1) : stated.number();
  }
  return cost.value_or(emptyCost_);
}

const Value& TileCosts::statedCost(const Tile* tile) const {
  static const Value none;
  if (tile == nullptr) return none;
  const Value* given = options_["costs"].find(tile->className);
  return given != nullptr ? *given : tile->properties["cost"];
}

}  // namespace orrery
