// What the editor's tile tools ask of a TileMap.

#include "modules/editing/editing.h"
#include "modules/maps/path_query.h"
#include "modules/maps/terrain.h"
#include "modules/maps/tile_costs.h"
#include "modules/maps/tile_packing.h"
#include "modules/maps/tile_regions.h"

namespace orrery {
namespace {

Cell cellOfList(const Value& list) { return wholeCell({list.items()[0].number(), list.items()[1].number()}); }

/// From [x, y, width, height].
Result<CellBox> boxOfList(const Value& list) {
  const auto parts = list.items();
  return checkedArea({parts[0].number(), parts[1].number()}, {parts[2].number(), parts[3].number()},
                     "The area to paint");
}

Value describePicture(const Frame& frame) {
  const Rect& source = frame.source;
  return Value::array({static_cast<uint32_t>(frame.image), source.x, source.y, source.width, source.height});
}

Value describeTileset(const Tileset& tileset) {
  Value pictures = Value::array();
  for (const auto& [id, tile] : tileset.tiles) {
    if (tile.image == AssetId::none) continue;
    pictures.push(Value::array({tileset.firstGid + id, describePicture(*tileset.picture(id))}));
  }
  return Value::object({{"name", tileset.name},
                        {"firstGid", tileset.firstGid},
                        {"image", static_cast<uint32_t>(tileset.image)},
                        {"columns", tileset.columns},
                        {"count", tileset.image != AssetId::none ? tileset.count : 0},
                        {"tileSize", tileset.tileSize},
                        {"corner", tileset.corner + Vec2{tileset.margin, tileset.margin}},
                        {"spacing", tileset.spacing},
                        {"pictures", std::move(pictures)}});
}

/// Each colour of a set, with the tiles that show no other. The fullest comes first.
void describeTerrains(const WangSet& set, Gid offset, bool isSheet, Value& out) {
  for (size_t color = 1; color <= set.colors.size(); ++color) {
    Value tiles = Value::array();
    ptrdiff_t most = 0;
    for (const WangTile& tile : set.tiles) {
      const ptrdiff_t sides = std::ranges::count(tile.sides, color);
      const bool isOwn = sides + std::ranges::count(tile.sides, 0) == std::ssize(tile.sides);
      if (!isOwn || (sides == 0 && !isSheet)) continue;
      tiles.push(tile.id + offset);
      if (sides > most) std::swap(tiles.items().front(), tiles.items().back());
      most = std::max(most, sides);
    }
    const std::string& label = set.colors[color - 1];
    out.push(Value::object({{"name", isSheet ? label : concat(set.name, "/", label)},
                            {"label", label},
                            {"fillsCells", set.fillsCells()},
                            {"tiles", std::move(tiles)}}));
  }
}

/// A sheet that does not fit its image has a `fault` in place of tiles.
Value terrainsOf(const TileMap& tileMap, const MapAsset& map) {
  Value terrains = Value::array();
  for (const auto& [name, sheet] : tileMap.terrains.members()) {
    if (auto set = wangSetOfSheet(name, sheet, map)) {
      describeTerrains(*set, 0, true, terrains);
    } else {
      terrains.push(Value::object(
          {{"name", name}, {"label", name}, {"tiles", Value::array()}, {"fault", set.error().text}}));
    }
  }
  for (const Tileset& tileset : map.tilesets) {
    for (const WangSet& set : tileset.wangSets) describeTerrains(set, tileset.firstGid, false, terrains);
  }
  return terrains;
}

Result<Value> describeTileMap(const Assets& assets, const Row& row) {
  const auto& tileMap = row.as<TileMap>();
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(tileMap, assets));
  const MapGrid& grid = view.grid();
  Value outline = Value::array();
  for (const Vec2 corner : grid.outline({})) outline.push(corner - grid.center({}));
  Value tilesets = Value::array();
  for (const Tileset& tileset : view.map().tilesets) tilesets.push(describeTileset(tileset));
  return Value::object({{"isStaggered", GridAxes(grid).isStaggered},
                        {"isHexagonal", GridAxes(grid).isHexagonal},
                        {"width", grid.width},
                        {"height", grid.height},
                        {"outline", std::move(outline)},
                        {"tilesets", std::move(tilesets)},
                        {"terrains", terrainsOf(tileMap, view.map())}});
}

/// For each [x, y, gid] that has a tile: its picture, and the transform from the unit square to the entity.
Result<Value> placeTiles(const Assets& assets, const Row& row, const Value& cells) {
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(row.as<TileMap>(), assets));
  Value quads = Value::array();
  for (const Value& cell : cells.items()) {
    const auto gid = static_cast<Gid>(cell.items()[2].number());
    const auto frame = view.map().frame(static_cast<int32_t>(withoutFlags(gid)), 0);
    if (!frame) continue;
    const Matrix m = view.map().place(cellOfList(cell), gid, frame->size);
    quads.push(Value::array({describePicture(*frame), Value::array({m.a, m.b, m.c, m.d, m.x, m.y})}));
  }
  return quads;
}

/// The gids of an area with their flips, row by row.
Result<Value> readTileArea(const Assets& assets, const Row& row, const Value& area) {
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(row.as<TileMap>(), assets));
  ORRERY_ASSIGN(const CellBox box, boxOfList(area));
  Value gids = Value::array();
  box.forEach([&](Cell cell) { gids.push(view.at(cell)); });
  return gids;
}

/// Repeats `gids`, which are rows of `width`, from the cell `origin` on. A 0 leaves its cell alone.
Status stampBoxes(const Assets& assets, TileMap& tileMap, const TileMapView& view, const Value& stamp,
                  std::span<const CellBox> boxes) {
  std::vector<Gid> gids;
  for (const Value& gid : stamp["gids"].items())
    ORRERY_TRY(tileMap.checkTile(assets, view.map(), gids.emplace_back(static_cast<Gid>(gid.number()))));
  const auto width = static_cast<int32_t>(stamp["width"].number());
  const auto height = static_cast<int32_t>(gids.size()) / width;
  const Cell origin = cellOfList(stamp["origin"]);
  const auto wrapped = [](int32_t at, int32_t size) { return (at % size + size) % size; };
  for (const CellBox& box : boxes) {
    box.forEach([&](Cell cell) {
      const Gid gid = gids[wrapped(cell.y - origin.y, height) * width + wrapped(cell.x - origin.x, width)];
      if (gid != 0) tileMap.edits.set(cell, view.editFor(cell, gid));
    });
  }
  return {};
}

/// `paint` is a stamp or {terrain}. With `erases` it empties, and mends Wang sets only for a terrain.
Status paintBoxes(World& world, Row& row, const TileMapView& view, const Value& paint,
                  std::span<const CellBox> boxes) {
  auto& tileMap = row.as<TileMap>();
  world.pool<TileMap>().mark(row);
  const bool erases = paint["erases"].boolean();
  const Value& terrain = paint["terrain"];
  if (terrain.isNull() && !erases) return stampBoxes(world.service<Assets>(), tileMap, view, paint, boxes);
  TerrainBrush brush(tileMap, view);
  ORRERY_TRY(brush.addSheets(tileMap.terrains));
  if (!terrain.isNull()) brush.addWangSets();
  for (const CellBox& box : boxes) {
    if (erases)
      brush.erase(box);
    else
      ORRERY_TRY(brush.paint(terrain.string(), box));
  }
  return {};
}

Status paintTiles(World& world, const Assets& assets, Row& row, const Value& paint, const Value& areas) {
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(row.as<TileMap>(), assets));
  std::vector<CellBox> boxes;
  for (const Value& area : areas.items()) {
    ORRERY_ASSIGN(const CellBox box, boxOfList(area));
    boxes.push_back(box);
  }
  return paintBoxes(world, row, view, paint, boxes);
}

/// The runs of cells within `bounds` that are like `start` and joined to it. The tiles of one terrain count
/// as alike, if it fills cells.
std::vector<CellBox> floodedRuns(const TileMapView& view, const Value& terrains, Cell start,
                                 const CellBox& bounds) {
  std::vector<Gid> alike{withoutFlags(view.at(start))};
  for (const Value& terrain : terrains.items()) {
    const auto tiles = terrain["tiles"].items();
    if (!terrain["fillsCells"].boolean() || std::ranges::count(tiles, Value(alike.front())) == 0) continue;
    for (const Value& gid : tiles) alike.push_back(static_cast<Gid>(gid.number()));
  }
  const GridAxes axes(view.grid());
  const size_t width = bounds.right - bounds.left;
  const auto indexOf = [&](Cell cell) { return (cell.y - bounds.top) * width + (cell.x - bounds.left); };
  std::vector<bool> isFlooded(width * (bounds.bottom - bounds.top));
  std::vector<Cell> pending;
  const auto reach = [&](Cell cell) {
    if (!bounds.contains(cell) || isFlooded[indexOf(cell)]) return;
    if (std::ranges::find(alike, withoutFlags(view.at(cell))) == alike.end()) return;
    isFlooded[indexOf(cell)] = true;
    pending.push_back(cell);
  };
  for (reach(start); !pending.empty();) {
    const Cell cell = pending.back();
    pending.pop_back();
    for (const Cell move : axes.moves(false)) reach(axes.moved(cell, move));
  }
  std::vector<CellBox> runs;
  bounds.forEach([&](Cell cell) {
    if (!isFlooded[indexOf(cell)]) return;
    if (!runs.empty() && runs.back().top == cell.y && runs.back().right == cell.x)
      ++runs.back().right;
    else
      runs.push_back({cell.x, cell.y, cell.x + 1, cell.y + 1});
  });
  return runs;
}

/// It keeps within the map's size and its tiles, and in a map with no size also the area `shown`. False if
/// the cell is outside that.
Result<bool> floodTiles(World& world, const Assets& assets, Row& row, const Value& paint, Vec2 start,
                        const Value& shown) {
  const auto& tileMap = row.as<TileMap>();
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(tileMap, assets));
  CellBox bounds = cellsOfMap(tileMap, view);
  if (view.grid().width == 0 || view.grid().height == 0) {
    ORRERY_ASSIGN(const CellBox box, boxOfList(shown));
    bounds.include(box);
  }
  if (!bounds.contains(wholeCell(start))) return false;
  ORRERY_TRY(checkedArea({bounds.left + 0.0, bounds.top + 0.0},
                         {0.0 + bounds.right - bounds.left, 0.0 + bounds.bottom - bounds.top},
                         "The area to fill")
                 .takeStatus());
  ORRERY_TRY(paintBoxes(world, row, view, paint,
                        floodedRuns(view, terrainsOf(tileMap, view.map()), wholeCell(start), bounds)));
  return true;
}

uint32_t tileRevision(const Row& row) { return row.as<TileMap>().edits.revision(); }

/// Packs the blocks that were edited after a revision, with what they need added to `palette`. A block that
/// has no edits left has no text.
Value packTileBlocks(const Row& row, uint32_t revision, const Value& known) {
  const TileEdits& edits = row.as<TileMap>().edits;
  std::vector<CellBox> boxes;
  edits.blocksChangedSince(revision, boxes);
  TileEdits changed;
  Value blocks = Value::array();
  for (const CellBox& box : boxes) {
    const auto cells = edits.list(box);
    for (const auto& [cell, gid] : cells) changed.set(cell, gid);
    if (cells.empty()) blocks.push(Value::array({box.left, box.top, ""}));
  }
  Value palette = known;
  const Value used = changed.palette();
  for (const Value& gid : used.items()) {
    if (std::ranges::find(known.items(), gid) == known.items().end()) palette.push(gid);
  }
  TilePacker packer(changed, palette);
  for (Value block = packer.nextBlock(); !block.isNull(); block = packer.nextBlock())
    blocks.push(std::move(block));
  return Value::object({{"palette", std::move(palette)}, {"blocks", std::move(blocks)}});
}

/// The reverse: the blocks take the place of those that are there.
Status replaceTileBlocks(World& world, Row& row, const Value& packed) {
  Value filled = Value::array();
  for (const Value& block : packed["blocks"].items()) {
    if (!block.items()[2].string().empty()) filled.push(block);
  }
  TileEdits given;
  ORRERY_TRY(given.unpack(Value::object({{"palette", packed["palette"]}, {"blocks", std::move(filled)}})));
  TileEdits& edits = row.as<TileMap>().edits;
  for (const Value& block : packed["blocks"].items()) {
    const auto [x, y] = cellOfList(block);
    CellBox{x, y, x + Cells::blockSide, y + Cells::blockSide}.forEach(
        [&](Cell cell) { edits.set(cell, given.at(cell)); });
  }
  world.pool<TileMap>().mark(row);
  return {};
}

}  // namespace

void addTileEditing(Module& module) {
  module.function<&describeTileMap>("describeTileMap", "row");
  module.function<&placeTiles>("placeTiles", "row cells");
  module.function<&readTileArea>("readTileArea", "row area");
  module.function<&paintTiles>("paintTiles", "row paint areas");
  module.function<&floodTiles>("floodTiles", "row paint start shown");
  module.function<&tileRevision>("tileRevision", "row");
  module.function<&packTileBlocks>("packTileBlocks", "row revision palette");
  module.function<&replaceTileBlocks>("replaceTileBlocks", "row packed");
}

}  // namespace orrery
