#include "modules/maps/tile_drawing.h"

#include "core/render/chunks.h"
#include "modules/maps/tile_map.h"

namespace orrery {
namespace {

std::optional<TileMapView> tilesOf(const World& world, const Row& row) {
  return TileMapView::of(row.as<TileMap>(), world.service<Assets>());
}

std::optional<Rect> tileBounds(const World& world, const Row& row) {
  const auto view = row.as<TileMap>().visible ? tilesOf(world, row) : std::nullopt;
  return view ? std::optional(view->bounds()) : std::nullopt;
}

/// Differs whenever any tile may look different, other than by animation.
uint64_t revisionOf(const TileMap& tileMap) {
  Hasher hasher;
  hasher.addInteger(uint64_t{static_cast<uint32_t>(tileMap.source())} << 32 |
                    std::bit_cast<uint32_t>(tileMap.tint));
  hasher.addInteger(tileMap.edits.digest());
  hasher.addText(tileMap.layer);
  for (const double cut :
       {tileMap.tileSize.x, tileMap.tileSize.y, tileMap.margin + 0.0, tileMap.spacing + 0.0})
    hasher.addNumber(cut);
  return hasher.digest();
}

void drawTiles(const DrawContext& context, const Brush& brush, const Row& row, const Matrix& toScreen) {
  const auto& tileMap = row.as<TileMap>();
  const auto view = tileMap.visible ? tilesOf(context.world, row) : std::nullopt;
  const Node* layer = row.owner->layer;
  if (!view || (tileMap.sorted && context.world.get<Layer>(*layer)->sort != Sorting::none)) return;
  const auto paint = [tiles = *view, tint = tileMap.tint](const Brush& onChunk, const Rect& region,
                                                          const Matrix& toChunk, double time) {
    // Static, to keep its memory between chunks.
    static std::vector<TileQuad> quads;
    quads.clear();
    const double nextChange = tiles.quadsIn(region, time, quads);
    for (const TileQuad& tile : quads)
      onChunk.drawImage(static_cast<uint32_t>(tile.image), tile.source, toChunk * tile.placement, tint,
                        Edges::onPixels);
    return nextChange;
  };
  const Mosaic mosaic(row.stamp, revisionOf(tileMap), view->bounds(), view->map().density(), paint);
  context.chunks.add(brush.with(tileMap.opacity), mosaic, toScreen);
}

void collectSortedTiles(const World& world, const SortedLayer& layer, std::vector<SortedTile>& out) {
  // Static, to keep its memory between frames.
  static std::vector<TileQuad> quads;
  for (const Ranked& entity : layer.entities) {
    const Row* row = entity.frozen == nullptr ? world.row<TileMap>(*entity.node) : nullptr;
    if (row == nullptr || !row->shown()) continue;
    const auto& tileMap = row->as<TileMap>();
    const auto view = tileMap.sorted && tileMap.visible ? tilesOf(world, *row) : std::nullopt;
    if (!view) continue;
    const Matrix toLayer = Matrix::of(layer.view.poseOf(layer.placements, *entity.node));
    const Matrix toScreen = layer.target.anchored(layer.toScreen * toLayer);
    if (toScreen.determinant() == 0) continue;
    quads.clear();
    view->quadsIn(toScreen.inverse().bounds(layer.target.view()), layer.time, quads);
    for (const TileQuad& tile : quads) {
      Vec2 foot = view->grid().center(tile.cell);
      if (layer.sorting == Sorting::bottom) foot.y = view->grid().anchor(tile.cell).y;
      out.push_back({entity.z, toLayer.apply(foot).y, tile.image, tile.source, toScreen * tile.placement,
                     tileMap.tint, tileMap.opacity});
    }
  }
}

bool hasTileAt(const World& world, const Row& row, Vec2 point) {
  const auto view = tilesOf(world, row);
  return view && view->at(view->grid().cellAt(point)) != Gid{};
}

bool hasSolidTileAt(const World& world, const Row& row, Vec2 point) {
  const auto view = row.as<TileMap>().solid ? tilesOf(world, row) : std::nullopt;
  return view && view->map().obstructs(view->at(view->grid().cellAt(point)));
}

std::optional<Vec2> cellUnder(const World& world, const Row& row, Vec2 point) {
  const auto view = tilesOf(world, row);
  if (!view) return {};
  const Cell cell = view->grid().cellAt(point);
  return Vec2{static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

}  // namespace

const Drawing tileMapDrawing{tileBounds, drawTiles, true};

const SortedTileSource sortedTileMaps{collectSortedTiles};

const HitTest tileMapHits{
    .shows = [](const World& world, const Row& row,
                Vec2 point) { return row.as<TileMap>().visible && hasTileAt(world, row, point); },
    .collides = hasSolidTileAt,
    .cellAt = cellUnder};

}  // namespace orrery
