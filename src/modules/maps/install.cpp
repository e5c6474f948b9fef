#include "core/engine/inventory.h"
#include "core/engine/module.h"
#include "core/engine/saving.h"
#include "modules/maps/enclosures.h"
#include "modules/maps/map_object.h"
#include "modules/maps/scene_tiles.h"
#include "modules/maps/tile_drawing.h"
#include "modules/maps/tile_methods.h"
#include "modules/maps/tile_packing.h"

namespace orrery {
namespace {

/// Warns of a TileMap whose map lacks its layer.
class LayerChecks {
 public:
  void update(World& world, const Assets& assets, Warnings& warnings) {
    check_.visit(world.pool<TileMap>(), assets, [&](const Row& row) {
      const auto& tileMap = row.as<TileMap>();
      if (assets.find(tileMap.map) == nullptr || TileMapView::of(tileMap, assets)) return;
      if (warnings.isNew(concat("layer ", inQuotes(tileMap.layer), " of ", assets.paths.path(tileMap.map))))
        warnings.add(world, *row.owner, TileMapView::require(tileMap, assets).takeStatus());
    });
  }

 private:
  AssetCheck check_;
};

constexpr BlockState editedTiles{
    [](const Row& row, const Value& state) -> std::function<Value()> {
      return [packer = TilePacker(row.as<TileMap>().edits, state["palette"])]() mutable {
        return packer.nextBlock();
      };
    },
    [](Row& row, const Value& state) { return row.as<TileMap>().edits.unpack(state); }};

constexpr IdInFile idInMap{[](const Row& row) { return row.as<MapObject>().id; }};

}  // namespace

void installMaps(Module& module) {
  addTileMethods(module.component<TileMap>()
                     .with(tileMapDrawing)
                     .with(tileMapHits)
                     .with(tileEditsInFiles)
                     .with(editedTiles));
  module.component<MapObject>().with(idInMap);
  module.service<KnownEnclosures>();
  module.service<LayerChecks>();
  module.step<&LayerChecks::update>(Stage::animate);
  module.extend(solidOption);
}

}  // namespace orrery
