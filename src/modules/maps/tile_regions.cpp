#include "modules/maps/tile_regions.h"

#include "modules/maps/terrain.h"

namespace orrery {
namespace {

/// docs/generated-maps.md states this.
constexpr uint32_t maxCellsInCall = 1 << 24;

constexpr Field cellCount{.type = FieldType::integer};
constexpr std::array areaFields{requiredKey("x", cellCount, "0", "Its left column."),
                                requiredKey("y", cellCount, "0", "Its top row."),
                                optionalKey("width", cellCount.atLeast(0), "1", "By default 1."),
                                optionalKey("height", cellCount.atLeast(0), "1", "By default 1.")};
/// "gid" is ignored, so that an item of `cells()` is an area.
constexpr OptionsType tileArea{"TileArea", "A box of cells, or one cell.", areaFields, "gid"};

constexpr std::array copyFields{
    Field{.name = "source", .doc = "Another entity with a TileMap to copy from.", .type = FieldType::entity},
    Field{.name = "skipEmpty",
          .doc = "Whether empty cells leave what is there alone.",
          .type = FieldType::boolean}};
constexpr OptionsType copyOptions{"TileCopyOptions", "For a TileMap's `copy`.", copyFields};

Result<CellBox> readArea(const Value& given, std::string_view subject) {
  if (given.isNull())
    return fail(Code::invalidValue, subject, " must be { x, y, width, height } or a cell, not nothing.");
  const auto pair = given.items();
  ORRERY_ASSIGN(
      const Value area,
      parseOptions(tileArea, pair.size() == 2 ? Value::object({{"x", pair[0]}, {"y", pair[1]}}) : given,
                   subject));
  const auto side = [&](const char* key) { return area[key].isNull() ? 1 : area[key].number(); };
  return checkedArea({area["x"].number(), area["y"].number()}, {side("width"), side("height")}, subject);
}

Status fillArea(World& world, const Assets& assets, Row& row, Gid gid, const Value& given) {
  auto& tileMap = row.as<TileMap>();
  ORRERY_ASSIGN(const CellBox area, readArea(given, "fill's area"));
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(tileMap, assets));
  ORRERY_TRY(tileMap.checkTile(assets, view.map(), gid));
  TerrainBrush brush(tileMap, view);
  ORRERY_TRY(brush.addSheets(tileMap.terrains));
  area.forEach([&](Cell cell) { tileMap.edits.set(cell, view.editFor(cell, gid)); });
  brush.mend(area);
  world.pool<TileMap>().mark(row);
  return {};
}

Status copyArea(World& world, const Assets& assets, Row& row, const Value& given, Vec2 to,
                const Value& givenOptions) {
  auto& tileMap = row.as<TileMap>();
  ORRERY_ASSIGN(const CellBox from, readArea(given, "copy's area"));
  const Vec2 size{0.0 + from.right - from.left, 0.0 + from.bottom - from.top};
  ORRERY_ASSIGN(const CellBox area, checkedArea(to, size, "copy's destination"));
  ORRERY_ASSIGN(const Value options, parseOptions(copyOptions, givenOptions, "copy's options"));
  const Node* owner =
      givenOptions.find("source") == nullptr ? row.owner : world.find(options["source"].referenced());
  const TileMap* source = owner != nullptr ? world.get<TileMap>(*owner) : nullptr;
  if (source == nullptr)
    return fail(Code::invalidValue, "copy's source must be a living entity with a TileMap.");
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(tileMap, assets));
  ORRERY_ASSIGN(const TileMapView sourceView, TileMapView::require(*source, assets));
  TerrainBrush brush(tileMap, view);
  ORRERY_TRY(brush.addSheets(tileMap.terrains));

  // All are read first, since the two areas may overlap.
  std::vector<Gid> gids;
  gids.reserve(static_cast<size_t>(size.x * size.y));
  std::optional<Cell> lacked;
  from.forEach([&](Cell cell) {
    const Gid gid = gids.emplace_back(sourceView.at(cell));
    if (!lacked && gid != 0 && !view.map().hasTile(gid)) lacked = cell;
  });
  if (lacked) {
    const Gid gid = sourceView.at(*lacked);
    return fail(Code::invalidValue, "The cell (", lacked->x, ", ", lacked->y, ") to copy holds the tile ",
                withoutFlags(gid), ", but ", tileMap.whyNoTile(assets, gid), ".");
  }
  const bool skipsEmpty = options["skipEmpty"].boolean();
  size_t next = 0;
  area.forEach([&](Cell cell) {
    if (const Gid gid = gids[next++]; gid != 0 || !skipsEmpty)
      tileMap.edits.set(cell, view.editFor(cell, gid));
  });
  brush.mend(area);
  world.pool<TileMap>().mark(row);
  return {};
}

/// With no terrain it erases.
Status paintArea(World& world, const Assets& assets, Row& row, const std::string& terrain,
                 const Value& given) {
  auto& tileMap = row.as<TileMap>();
  ORRERY_ASSIGN(const CellBox area, readArea(given, terrain.empty() ? "erase's area" : "paint's area"));
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(tileMap, assets));
  TerrainBrush brush(tileMap, view);
  ORRERY_TRY(brush.addSheets(tileMap.terrains));
  brush.addWangSets();
  if (terrain.empty())
    brush.erase(area);
  else
    ORRERY_TRY(brush.paint(terrain, area));
  world.pool<TileMap>().mark(row);
  return {};
}

Status eraseArea(World& world, const Assets& assets, Row& row, const Value& area) {
  return paintArea(world, assets, row, "", area);
}

}  // namespace

Result<CellBox> checkedArea(Vec2 corner, Vec2 size, std::string_view subject) {
  const Vec2 end = corner + size;
  // Terrain looks two cells further.
  constexpr int32_t farthest = maxCellDistance - 2;
  if (!(std::max({-corner.x, -corner.y, end.x, end.y}) <= farthest)) {
    return fail(Code::limitExceeded, subject, " reaches more than ", farthest,
                " cells from the map's origin.");
  }
  const auto inBlocks = [](double from, double to) {
    return (std::ceil(to / Cells::blockSide) - std::floor(from / Cells::blockSide)) * Cells::blockSide;
  };
  if (inBlocks(corner.x, end.x) * inBlocks(corner.y, end.y) > maxCellsInCall) {
    return fail(Code::limitExceeded, subject, " is ", size.x, "×", size.y, " cells. The most is ",
                maxCellsInCall, ", counted in whole blocks of 16×16.");
  }
  return CellBox{static_cast<int32_t>(corner.x), static_cast<int32_t>(corner.y), static_cast<int32_t>(end.x),
                 static_cast<int32_t>(end.y)};
}

void addRegionMethods(ComponentEntry& tileMap) {
  constexpr Argument area = argument("area").with(&Argument::optionsType, &tileArea);
  tileMap.method<&fillArea>("fill", "Puts one tile in each cell of an area; 0 empties them.",
                            argument("gid").whole().range(0, UINT32_MAX), area);
  tileMap.method<&copyArea>("copy", "Copies the tiles of an area, so that its top left cell lands on `to`.",
                            area, argument("to").whole(), argument("options").options(copyOptions));
  tileMap.method<&paintArea>("paint", "Covers an area with a terrain, and mends the tiles around it.",
                             argument("terrain"), area);
  tileMap.method<&eraseArea>("erase", "Empties an area, and mends the terrain around it.", area);
}

}  // namespace orrery
