#include "modules/maps/navigation_methods.h"

#include "modules/maps/sight.h"
#include "modules/maps/tile_costs.h"
#include "modules/maps/tile_paths.h"

namespace orrery {
namespace {

constexpr double longestSightLine = 65'536;

constexpr std::array sightFields{Field{
    .name = "seeThrough", .doc = "The gids of tiles that do not block sight, such as floors and windows."}
                                     .listOf(FieldType::integer)
                                     .atLeast(0)};
constexpr OptionsType sightOptions{"SightOptions", "For a TileMap's `lineOfSight` and `fieldOfView`.",
                                   sightFields};

Result<BlocksSight> wallsOf(const TileMapView& view, const Value& given, std::string_view subject) {
  ORRERY_ASSIGN(const Value options, parseOptions(sightOptions, given, subject));
  std::vector<Gid> clear;
  for (const Value& gid : options["seeThrough"].items()) clear.push_back(static_cast<Gid>(gid.number()));
  return BlocksSight([&view, clear = std::move(clear)](Cell cell) {
    const Gid gid = withoutFlags(view.at(cell));
    return view.map().obstructs(gid) && std::ranges::find(clear, gid) == clear.end();
  });
}

Result<bool> lineOfSight(const Assets& assets, const Row& row, Vec2 from, Vec2 to, const Value& options) {
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(row.as<TileMap>(), assets));
  ORRERY_ASSIGN(const BlocksSight blocks, wallsOf(view, options, "lineOfSight's options"));
  if (length(to - from) > longestSightLine)
    return fail(Code::limitExceeded, "lineOfSight's cells must be at most ", longestSightLine,
                " cells apart.");
  return isInSight(view.grid(), blocks, wholeCell(from), wholeCell(to));
}

Result<JsonText> fieldOfView(const Assets& assets, const Row& row, Vec2 from, double radius,
                             const Value& options) {
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(row.as<TileMap>(), assets));
  ORRERY_ASSIGN(const BlocksSight blocks, wallsOf(view, options, "fieldOfView's options"));
  const CellBox area = cellsOfMap(row.as<TileMap>(), view);
  // No cell of the map is further away, on any kind of grid.
  const double across = std::max(from.x - area.left, area.right - from.x);
  const double down = std::max(from.y - area.top, area.bottom - from.y);
  std::string list = "[";
  for (const Cell cell :
       cellsInSight(view.grid(), blocks, wholeCell(from), std::min(radius, 2 * (across + down)))) {
    if (area.contains(cell))
      list += concat(list.size() > 1 ? "," : "", R"({"x":)", cell.x, R"(,"y":)", cell.y, "}");
  }
  return JsonText{std::move(list += "]")};
}

/// web/modules/navigation makes the field, once the bridge has checked the arguments.
void declareFlowField(const Row& /*row*/, Vec2 /*goal*/, const Value& /*options*/) {}

constexpr Argument cellArgument(const char* name) {
  return argument(name)
      .whole()
      .range(-maxCellDistance, maxCellDistance)
      .advise("cellAt finds the cell at a point");
}

}  // namespace

void addNavigationMethods(ComponentEntry& tileMap) {
  constexpr Argument options = argument("options").options(sightOptions);
  tileMap.method<&lineOfSight>("lineOfSight", "Whether one cell can be seen from another. Tiles block sight.",
                               cellArgument("from"), cellArgument("to"), options);
  tileMap
      .method<&fieldOfView>(
          "fieldOfView", "The cells that can be seen from a cell, walls included, within a radius in cells.",
          cellArgument("from"), argument("radius").range(0, maxSightRadius), options)
      .returns("Point[]");
  tileMap
      .method<&declareFlowField>("flowField",
                                 "The way to one cell from everywhere. It needs the module `navigation`.",
                                 cellArgument("goal"), argument("options").options(flowFieldOptions))
      .returns("FlowField");
}

}  // namespace orrery
