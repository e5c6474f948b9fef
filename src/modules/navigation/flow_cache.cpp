#include "modules/navigation/flow_cache.h"

#include "core/engine/wire.h"
#include "modules/maps/tile_paths.h"

namespace orrery {
namespace {

constexpr uint32_t ticksKept = 30;
constexpr size_t maxFieldBytes = 128 << 20;
constexpr size_t maxGrounds = 16;

/// Changes with all that a TileCosts reads or points to.
uint64_t digestOfLayers(const World& world, std::span<const Id> layers) {
  const auto& assets = world.service<Assets>();
  Hasher hasher;
  hasher.addInteger(assets.revision());
  for (const Id id : layers) {
    const Node* entity = world.find(id);
    const Row* row = entity != nullptr ? world.row<TileMap>(*entity) : nullptr;
    const auto view = row != nullptr ? TileMapView::of(row->as<TileMap>(), assets) : std::nullopt;
    if (!view) return 0;
    const auto& tileMap = row->as<TileMap>();
    hasher.addInteger(row->stamp);
    hasher.addInteger(addressOf(row));
    hasher.addInteger(addressOf(view->map().findTileLayer(tileMap.layer)));
    hasher.addInteger(tileMap.solid ? 1 : 0);
    tileMap.hashState(hasher);
  }
  return hasher.digest();
}

}  // namespace

FlowField& Ground::fieldTo(Cell goal) {
  const auto key = std::bit_cast<uint64_t>(goal);
  Kept& kept = fields_[key];
  kept.idleTicks = 0;
  if (kept.field != nullptr) return *kept.field;
  // Goals come round in the same order in each tick, so dropping the oldest would drop the next that is due.
  if (bytes_ > maxFieldBytes && newest_ != key) fields_.erase(newest_);
  if (bytes_ > 2 * maxFieldBytes) std::erase_if(fields_, [&](const auto& each) { return each.first != key; });
  newest_ = key;
  kept.field = std::make_unique<FlowField>(grid, goal, bytes_);
  return *kept.field;
}

void Ground::age() {
  for (auto at = fields_.begin(); at != fields_.end();)
    at = ++at->second.idleTicks > ticksKept ? fields_.erase(at) : std::next(at);
}

Result<std::shared_ptr<Ground>> FlowCache::groundOf(const World& world, const Node& entity,
                                                    std::string_view options, Cell span) {
  const auto found = std::ranges::find_if(grounds_, [&](const Kept& kept) {
    return kept.entity == entity.id && kept.ground->grid.span == span && kept.options == options;
  });
  if (found != grounds_.end()) {
    found->idleTicks = 0;
    if (found->digest == digestOfLayers(world, found->layers)) return found->ground;
    grounds_.erase(found);
  }

  ORRERY_ASSIGN(Value parsed,
                parseOptions(flowFieldOptions, fromJavaScript(std::string(options)), "flowField's options"));
  std::vector<Id> layers{entity.id};
  for (const Value& layer : parsed["layers"].items()) layers.push_back(layer.referenced());
  ORRERY_ASSIGN(TileCosts costs, TileCosts::of(world, entity, std::move(parsed), "flowField"));
  const double columns = costs.area.right - costs.area.left;
  const double rows = costs.area.bottom - costs.area.top;
  if (columns * rows > maxCells) {
    return fail(Code::limitExceeded, "A flow field covers at most ", maxCells, " cells, but the map of ",
                world.label(entity), " spans ", columns, "×", rows, ".");
  }
  if (grounds_.size() == maxGrounds) grounds_.erase(grounds_.begin());
  const uint64_t digest = digestOfLayers(world, layers);
  grounds_.push_back({entity.id, std::string(options), std::move(layers), digest,
                      std::make_shared<Ground>(std::move(costs), span)});
  return grounds_.back().ground;
}

void FlowCache::age() {
  for (Kept& kept : grounds_) {
    ++kept.idleTicks;
    kept.ground->age();
  }
  std::erase_if(grounds_, [](const Kept& kept) { return kept.idleTicks > ticksKept; });
}

}  // namespace orrery
