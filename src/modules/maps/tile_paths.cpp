#include "modules/maps/tile_paths.h"

#include "modules/maps/path_finding.h"
#include "modules/maps/tile_costs.h"

namespace orrery {
namespace {

constexpr double highestCost = 1e9;

Status checkCosts(const Value& costs, const ValueSource& /*source*/) {
  if (!costs.isObject())
    return fail(Code::invalidValue, "The option costs must be an object, not ", costs.describe(), ".");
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

constexpr std::array flowFields{pathFields[0].with<std::string_view>(
                                    &Field::doc, "Whether ways also lead across corners; by default true."),
                                pathFields[1],
                                pathFields[2],
                                pathFields[3],
                                pathFields[4],
                                pathFields[5]};

}  // namespace

constexpr OptionsType pathOptions{"PathOptions", "For a TileMap's `findPath`.", pathFields};
constexpr OptionsType flowFieldOptions{"FlowFieldOptions", "For a TileMap's `flowField`.", flowFields};

Result<std::vector<Cell>> findTilePath(const World& world, const Node& entity, Vec2 from, Vec2 to,
                                       const Value& given) {
  ORRERY_ASSIGN(Value parsed, parseOptions(pathOptions, given, "findPath's options"));
  ORRERY_ASSIGN(const TileCosts costs, TileCosts::of(world, entity, std::move(parsed), "findPath"));
  const Value& options = costs.options();
  PathQuery query{.axes = GridAxes(costs.grid()),
                  .from = wholeCell(from),
                  .to = wholeCell(to),
                  .area = costs.area,
                  .costOf = [&](Cell cell) { return costs.costOf(cell); },
                  .lowestCost = costs.lowestCost,
                  .diagonal = options["diagonal"].boolean(),
                  .closest = options["closest"].boolean()};
  if (options["maxCost"].isNumber()) query.maxCost = options["maxCost"].number();
  return findPath(query, world.service<KnownEnclosures>());
}

}  // namespace orrery
