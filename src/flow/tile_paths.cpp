#include "flow/tile_paths.h"

#include "scene/path_finding.h"
#include "scene/tile_map.h"

namespace orrery {
namespace {

Cell cellOf(const Value& pair) {
  const auto index = [](double at) {
    return static_cast<int32_t>(std::clamp<double>(at, -maxCellDistance - 1, maxCellDistance));
  };
  return {index(pair.vector().x), index(pair.vector().y)};
}

/// Grows a box around the map's own tiles and those that edits have put outside it. `extent` would also hold
/// those that are gone again, which no save or scene file remembers.
void includeTiles(CellBox& area, const TileMap& tileMap, const TileMapView& view) {
  const auto isOutside = [&](const CellBox& box) {
    return !box.empty() &&
           !(area.contains({box.left, box.top}) && area.contains({box.right - 1, box.bottom - 1}));
  };
  area.include(view.map().findTileLayer(tileMap.layer)->cells.extent());
  if (!isOutside(tileMap.edits.extent())) return;
  std::vector<CellBox> blocks;
  tileMap.edits.blocksChangedSince(0, blocks);
  for (const CellBox& block : blocks) {
    if (!isOutside(block)) continue;
    for (const auto& [cell, gid] : tileMap.edits.list(block)) {
      if (gid != 0) area.include({cell.x, cell.y, cell.x + 1, cell.y + 1});
    }
  }
}

/// What the tiles of some layers cost to walk on.
class Terrain {
 public:
  explicit Terrain(const Value& options) : options_(options) {}

  Status addLayer(const World& world, const Node* entity) {
    const TileMap* tileMap = entity != nullptr ? world.get<TileMap>(*entity) : nullptr;
    if (tileMap == nullptr)
      return fail(Code::invalidValue, "Each of findPath's layers must be a living entity with a TileMap.");
    ORRERY_ASSIGN(const TileMapView view, TileMapView::require(*tileMap, world.service<Assets>()));
    layers_.push_back({view, tileMap->solid});
    area.include({0, 0, grid().width, grid().height});
    includeTiles(area, *tileMap, view);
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

  [[nodiscard]] Status checkClasses() const {
    for (const Member& cost : options_["costs"].members()) {
      if (std::ranges::find(classes_, cost.key) != classes_.end()) continue;
      return fail(Code::unknownName, "findPath has a cost for ", inQuotes(cost.key),
                  ", but no tile has that class.", suggestion(cost.key, classes_));
    }
    return {};
  }

  [[nodiscard]] const MapGrid& grid() const { return layers_.front().view.grid(); }

  /// None if no layer has a tile there.
  [[nodiscard]] std::optional<double> costOf(Cell cell) const {
    std::optional<double> cost;
    for (const auto& [view, isSolid] : layers_) {
      const Gid gid = view.at(cell);
      if (gid == 0) continue;
      const Value& stated = statedCost(view.map().tile(gid));
      if (stated.isNull() && isSolid) return 0;
      cost = stated.isNull() ? cost.value_or(1) : stated.number();
    }
    return cost;
  }

  CellBox area;
  double lowestCost = 1;

 private:
  struct Layer {
    TileMapView view;
    bool isSolid;
  };

  [[nodiscard]] const Value& statedCost(const Tile* tile) const {
    static const Value none;
    if (tile == nullptr) return none;
    const Value* given = options_["costs"].find(tile->className);
    return given != nullptr ? *given : tile->properties["cost"];
  }

  const Value& options_;
  std::vector<Layer> layers_;
  std::vector<std::string_view> classes_;
};

}  // namespace

Result<std::vector<Cell>> findTilePath(const World& world, const Node& entity, const Value& options) {
  Terrain terrain(options);
  ORRERY_TRY(terrain.addLayer(world, &entity));
  for (const Value& other : options["layers"].items())
    ORRERY_TRY(terrain.addLayer(world, world.find(other.referenced())));
  ORRERY_TRY(terrain.checkClasses());

  Cells blocked;
  for (const Value& cell : options["blocked"].items()) {
    if (allCells.contains(cellOf(cell))) blocked.set(cellOf(cell), 1);
  }
  const double emptyCost = options["emptyCost"].isNumber() ? options["emptyCost"].number() : 1;
  PathQuery query{
      .from = cellOf(options["from"]),
      .to = cellOf(options["to"]),
      .area = terrain.area,
      .costOf =
          [&](Cell cell) { return blocked.at(cell) != 0 ? 0 : terrain.costOf(cell).value_or(emptyCost); },
      .lowestCost = emptyCost > 0 ? std::min(emptyCost, terrain.lowestCost) : terrain.lowestCost,
      .diagonal = options["diagonal"].boolean(),
      .closest = options["closest"].boolean()};
  if (options["maxCost"].isNumber()) query.maxCost = options["maxCost"].number();
  return findPath(terrain.grid(), query);
}

}  // namespace orrery
