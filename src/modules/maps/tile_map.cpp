#include "modules/maps/tile_map.h"

#include <bit>

#include "core/base/sorting.h"
#include "core/world/saved.h"

namespace orrery {

uint64_t TileEdits::digestOf(Cell cell, Gid inverted) {
  return inverted == 0 ? 0 : scramble(scramble(std::bit_cast<uint64_t>(cell)) + inverted);
}

std::optional<Gid> TileEdits::at(Cell cell) const {
  const Gid inverted = inverted_.at(cell);
  return inverted == 0 ? std::nullopt : std::optional(~inverted);
}

void TileEdits::set(Cell cell, std::optional<Gid> gid) {
  const Gid inverted = gid ? ~*gid : 0;
  digest_ ^= digestOf(cell, inverted_.at(cell)) ^ digestOf(cell, inverted);
  inverted_.set(cell, inverted);
}

std::vector<CellValue> TileEdits::list(const CellBox& box) const {
  std::vector<CellValue> edits;
  inverted_.collect(box, edits);
  for (CellValue& edit : edits) edit.gid = ~edit.gid;
  return edits;
}

Status TileMap::setTile(const Assets& assets, Cell cell, Gid gid) {
  ORRERY_ASSIGN(const TileMapView view, TileMapView::require(*this, assets));
  if (!allCells.contains(cell)) {
    return fail(Code::limitExceeded, "The cell (", cell.x, ", ", cell.y, ") is more than ", maxCellDistance,
                " cells from the map's origin.");
  }
  ORRERY_TRY(checkTile(assets, view.map(), gid));
  edits.set(cell, view.editFor(cell, gid));
  return {};
}

std::shared_ptr<const MapAsset> TileMap::shareMap(const Assets& assets) const {
  if (map != AssetId::none || source() == AssetId::none) return assets.share<MapAsset>(map);
  MapSettings settings{
      .tileSize = tileSize, .margin = margin, .spacing = spacing, .width = width, .height = height};
  if (tileset != AssetId::none) {
    settings.tileset = assets.share<MapAsset>(tileset);
    if (settings.tileset == nullptr) return nullptr;
  } else if (const Asset* picture = assets.find(image)) {
    const auto frame = picture->isOnePicture() ? picture->frame(0, 0) : std::nullopt;
    if (!frame || frame->rotated || frame->source.size() != frame->size) return nullptr;
    settings.image = frame->image;
    settings.sheet = frame->source;
  }
  return generated.madeFrom(settings, collision);
}

std::string TileMap::whyNoTile(const Assets& assets, Gid gid) const {
  const std::string path = inQuotes(assets.paths.path(source()));
  const auto loaded = shareMap(assets);
  if (map != AssetId::none || tileset != AssetId::none || loaded == nullptr)
    return concat(path, " has no tile ", withoutFlags(gid));
  const Tileset& sheet = loaded->tilesets.front();
  return concat(path, " has only ", sheet.count, " tiles of ", sheet.tileSize.x, "×", sheet.tileSize.y);
}

Status TileMap::checkTile(const Assets& assets, const MapAsset& loaded, Gid gid) const {
  if (withoutFlags(gid) == 0 || loaded.hasTile(gid)) return {};
  if (map == AssetId::none)
    return fail(Code::invalidValue, "The tile is ", withoutFlags(gid), ", but ", whyNoTile(assets, gid), ".");
  return fail(Code::invalidValue, "No tileset of ", inQuotes(assets.paths.path(map)),
              " has a tile with the gid ", withoutFlags(gid), ".");
}

std::optional<TileMapView> TileMapView::of(const TileMap& tileMap, const Assets& assets) {
  // The TileMap itself keeps a generated map alive.
  const MapAsset* map =
      tileMap.map != AssetId::none ? assets.find<MapAsset>(tileMap.map) : tileMap.shareMap(assets).get();
  const TileLayer* layer = map != nullptr ? map->findTileLayer(tileMap.layer) : nullptr;
  if (layer == nullptr) return {};
  return TileMapView(*map, layer->cells, tileMap.edits);
}

Result<TileMapView> TileMapView::require(const TileMap& tileMap, const Assets& assets) {
  if (const auto view = of(tileMap, assets)) return *view;
  const std::string path = inQuotes(assets.paths.path(tileMap.source()));
  const auto map = tileMap.shareMap(assets);
  if (map == nullptr) {
    if (tileMap.source() == tileMap.map)
      return fail(Code::invalidOperation, "TileMap.map is ", path, ", which is not a loaded map.");
    if (tileMap.source() == tileMap.tileset) {
      return fail(
          Code::invalidOperation, "TileMap.tileset is ", path,
          ", which is not a loaded tileset. Await game.assets.load(path, { type: 'tileset' }) first.");
    }
    return fail(Code::invalidValue, "TileMap.image is ", path,
                ", which is neither an image nor an upright, untrimmed frame of an atlas.");
  }
  std::vector<std::string_view> names;
  names.reserve(map->tileLayers.size());
  for (const TileLayer& layer : map->tileLayers) names.push_back(layer.name);
  return fail(Code::unknownName, path, " has no tile layer named ", inQuotes(tileMap.layer), ".",
              suggestion(tileMap.layer, names));
}

std::vector<CellValue> TileMapView::tilesIn(const CellBox& box) const {
  std::vector<CellValue> tiles;
  cells_->collect(box, tiles);
  if (const auto edits = edits_->list(box); !edits.empty()) {
    std::erase_if(tiles, [&](const CellValue& tile) { return edits_->at(tile.cell).has_value(); });
    tiles.insert(tiles.end(), edits.begin(), edits.end());
  }
  std::erase_if(tiles, [&](const CellValue& tile) { return !map_->hasTile(tile.gid); });
  sortBy(tiles, [&](const CellValue& tile) { return grid().drawingRank(tile.cell); });
  return tiles;
}

std::vector<CellBox> TileMapView::blocks() const {
  std::vector<CellBox> blocks;
  edits_->blocksChangedSince(0, blocks);
  std::erase_if(blocks, [&](const CellBox& block) { return cells_->hasBlockAt({block.left, block.top}); });
  cells_->blocksChangedSince(0, blocks);
  return blocks;
}

CellBox TileMapView::extent() const {
  CellBox box = cells_->extent();
  box.include(edits_->extent());
  return box;
}

Rect TileMapView::bounds() const {
  const Rect cells = grid().bounds(extent());
  if (cells.empty()) return {};
  // Anchors lie within the cells' bounds, give or take the rounding of an odd size.
  const Rect& reach = map_->reach();
  return {cells.x + reach.x - 1, cells.y + reach.y - 1, cells.width + reach.width + 2,
          cells.height + reach.height + 2};
}

double TileMapView::quadsIn(const Rect& region, double time, std::vector<TileQuad>& out) const {
  const Rect& reach = map_->reach();
  const Rect anchors{region.x - reach.right(), region.y - reach.bottom(), region.width + reach.width,
                     region.height + reach.height};
  double nextChange = never;
  for (const auto& [cell, gid] : tilesIn(grid().cellsNear(anchors))) {
    const auto frame = map_->frame(static_cast<int32_t>(withoutFlags(gid)), time);
    if (!frame || frame->image == AssetId::none) continue;
    const Matrix placement = map_->place(cell, gid, frame->size);
    if (!placement.bounds({0, 0, 1, 1}).overlaps(region)) continue;
    out.push_back({frame->image, frame->source, placement, cell});
    nextChange = std::min(nextChange, map_->nextChange(gid, time));
  }
  return nextChange;
}

void TileMapView::shapesAt(Cell cell, std::vector<TileShape>& out) const {
  const Gid gid = at(cell);
  const Tileset* tileset = map_->tilesetOf(gid);
  const auto picture =
      tileset != nullptr ? tileset->picture(withoutFlags(gid) - tileset->firstGid) : std::nullopt;
  if (!picture) return;
  const Tile* tile = map_->tile(gid);
  if (tile != nullptr && !tile->isSolid) return;
  if (tile == nullptr || tile->shapes.empty()) {
    out.push_back({.points = grid().outline(cell), .oneWay = tile != nullptr && tile->oneWay});
    return;
  }
  const auto [width, height] = picture->size;
  const Matrix unit = map_->place(cell, gid, picture->size);
  const Matrix placed{unit.a / width, unit.b / width, unit.c / height, unit.d / height, unit.x, unit.y};
  for (const TileShape& shape : tile->shapes) {
    std::vector<Vec2>& points = out.emplace_back(shape).points;
    for (Vec2& point : points) point = placed.apply(point);
    if (placed.determinant() < 0) std::ranges::reverse(points);
  }
}

Value TileMap::saveState(const World& /*world*/) const {
  const Value palette = edits.palette();
  return palette.isNull() ? Value() : Value::object({{"palette", palette}, {"blocks", Value::array()}});
}

Status TileMap::loadState(World& /*world*/, const Value& state) {
  if (!state.isArray()) return edits.unpack(state);
  // Format 1 has [column, row, gid] for each.
  for (const Value& edit : state.items()) {
    const Vec2 at =
        edit.items().size() == 3 ? Vec2{edit.items()[0].number(), edit.items()[1].number()} : Vec2{};
    const double gid = edit.items().size() == 3 ? edit.items()[2].number() : -1;
    const bool fits =
        std::max(std::abs(at.x), std::abs(at.y)) <= maxCellDistance && gid >= 0 && gid < UINT32_MAX;
    const Cell cell = fits ? Cell{static_cast<int32_t>(at.x), static_cast<int32_t>(at.y)} : Cell{};
    if (!fits || !allCells.contains(cell)) return damaged(edit, "An edited tile");
    edits.set(cell, static_cast<Gid>(gid));
  }
  return {};
}

}  // namespace orrery
