#include "modules/maps/tile_paths.h"

#include "modules/maps/path_finding.h"
#include "modules/maps/tile_map.h"

namespace orrery {
namespace {

constexpr double highestCost = 1e9;

Status checkCosts(const Value& costs, const ValueSource& /*source*/) {
  if (!costs.isObject())
    return fail(Code::invalidValue, "findPath's costs must be an object, not ", costs.describe(), ".");
  for (const auto& [name, cost] : costs.members()) {
    if (cost.isNumber() && cost.number() >= 0 && cost.number() <= highestCost) continue;
    return fail(Code::invalidValue, "The cost of ", inQuotes(name), " must be a number from 0 to 1e9, not ",
                cost.describe(), ".");
  }
  return {};
}

constexpr std::array pathFields{
    Field{
        .name = "diagonal",
        .doc =
            "Also steps across corners, but never past a blocked cell's. Hexagonal maps have no such steps.",
        .type = FieldType::boolean},
    Field{.name = "layers", .doc = "More entities with a TileMap on the same grid, from the lowest up."}
        .listOf(FieldType::entity),
    Field{.name = "costs",
          .doc = "By a tile's class, in place of its `cost` property. 0 blocks.",
          .type = FieldType::json}
        .checkedBy(checkCosts)
        .declaredAs("Readonly<Record<string, number>>"),
    Field{.name = "emptyCost", .doc = "Of a cell with no tile in any of the layers; by default 1."}.range(
        0, highestCost),
    Field{.name = "blocked", .doc = "More cells to keep out of."}.listOf(FieldType::vector2),
    Field{.name = "maxCost", .doc = "No path costs more. It also bounds the search."}.range(0, highestCost),
    Field{.name = "closest",
          .doc = "If the goal cannot be reached, gives the way to the cell nearest to it.",
          .type = FieldType::boolean}};

Cell cellOf(Vec2 point) {
  const auto index = [](double at) {
    return static_cast<int32_t>(std::clamp<double>(at, -maxCellDistance - 1, maxCellDistance));
  };
  return {index(point.x), index(point.y)};
}

/// Grows a box to hold the map's own tiles and those that edits have put outside it. `extent` would also
/// include tiles that were erased again, which no save or scene file remembers.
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

constexpr OptionsType pathOptions{"PathOptions", "For a TileMap's `findPath`.", pathFields};

Result<std::vector<Cell>> findTilePath(const World& world, const Node& entity, Vec2 from, Vec2 to,
                                       const Value& given) {
  ORRERY_ASSIGN(const Value options, parseOptions(pathOptions, given, "findPath's options"));
  Terrain terrain(options);
  ORRERY_TRY(terrain.addLayer(world, &entity));
  for (const Value& other : options["layers"].items())
    ORRERY_TRY(terrain.addLayer(world, world.find(other.referenced())));
  ORRERY_TRY(terrain.checkClasses());

  Cells blocked;
  for (const Value& item : options["blocked"].items()) {
    const Vec2 cell = item.vector();
    if (cell.x != std::floor(cell.x) || cell.y != std::floor(cell.y))
      return fail(Code::invalidValue, "A blocked cell must be in whole numbers, not [", cell.x, ", ", cell.y,
                  "]. cellAt finds the cell at a point.");
    if (allCells.contains(cellOf(cell))) blocked.set(cellOf(cell), 1);
  }
  const double emptyCost = options["emptyCost"].isNumber() ? options["emptyCost"].number() : 1;
  PathQuery query{
      .axes = GridAxes(terrain.grid()),
      .from = cellOf(from),
      .to = cellOf(to),
      .area = terrain.area,
      .costOf =
          [&](Cell cell) { return blocked.at(cell) != 0 ? 0 : terrain.costOf(cell).value_or(emptyCost); },
      .lowestCost = emptyCost > 0 ? std::min(emptyCost, terrain.lowestCost) : terrain.lowestCost,
      .diagonal = options["diagonal"].boolean(),
      .closest = options["closest"].boolean()};
  if (options["maxCost"].isNumber()) query.maxCost = options["maxCost"].number();
  return findPath(query, world.service<KnownEnclosures>());
}

}  // namespace orrery
