#include "formats/tiled/map_scene.h"

#include "core/content/rewriting.h"
#include "core/scene/sprite.h"
#include "formats/tiled/object_entities.h"
#include "modules/maps/tile_map.h"

namespace orrery::tiled {
namespace {

std::span<const Value> namesIn(const Value& solid) {
  return solid.isArray() || solid.isNull() ? solid.items() : std::span(&solid, 1);
}

bool isCalled(const MapLayer& layer, std::string_view name) {
  return layer.name == name || std::ranges::find(layer.savedNames, name) != layer.savedNames.end();
}

Value relinked(Value properties, const MapOptions& options) {
  if (options.relink) options.relink(properties);
  return properties;
}

Object relinked(Object object, const MapOptions& options) {
  for (auto& step : object.properties) {
    Properties copy = *step;
    options.relink(copy.written);
    options.relink(copy.resolved);
    step = std::make_shared<Properties>(std::move(copy));
  }
  return object;
}

Status addTiles(const Value& tiles, size_t layer, World& world, ScenePlan& plan) {
  ScenePlan::Item item{.parent = layer, .name = std::string(tiles["name"].string())};
  addRecord(item, world, Transform());
  addRecord(item, world, TileMap());
  for (Record& record : item.blueprint.components)
    ORRERY_TRY(record.setAll(tiles[record.type().name], {}, world.schema.assetPaths));
  plan.items.push_back(std::move(item));
  return {};
}

}  // namespace

std::shared_ptr<const Origin> originOf(const Value& properties) {
  return properties.isNull() ? nullptr : std::make_shared<Origin>(std::string(), properties, properties);
}

Status checkSolid(std::span<const TiledMap* const> maps, const Value& solid, const std::string& file) {
  std::vector<std::string_view> names;
  for (const TiledMap* map : maps) {
    for (const MapLayer& layer : map->layers) {
      if (layer.kind == MapLayer::Kind::image) continue;
      names.push_back(layer.name);
      names.insert(names.end(), layer.savedNames.begin(), layer.savedNames.end());
    }
  }
  for (const Value& name : namesIn(solid)) {
    if (!name.isString())
      return fail(Code::invalidValue, "solid must be a list of layers' names, not ", name.describe(), ".");
    if (std::ranges::find(names, name.string()) != names.end()) continue;
    return failAt({file}, Code::unknownName, "solid names ", name.describe(), ", but ",
                  maps.size() == 1 ? "the map has no" : "no map has a", " tile or object layer of that name.",
                  suggestion(name.string(), names));
  }
  return {};
}

Result<ScenePlan> planScene(const TiledMap& map, const MapOptions& options, World& world,
                            Definitions& definitions) {
  ScenePlan plan{.settings = {.background = map.background,
                              .boundsOrigin = {map.bounds.x, map.bounds.y},
                              .boundsSize = map.bounds.size()},
                 .origin = originOf(relinked(map.properties, options))};
  for (const MapLayer& layer : map.layers) {
    const bool isSolid = layer.solid || std::ranges::any_of(namesIn(options.solid), [&](const Value& name) {
                           return isCalled(layer, name.string());
                         });
    const size_t parent = plan.items.size();
    const auto origin = originOf(relinked(layer.properties, options));
    plan.items.push_back({.kind = NodeKind::layer, .name = layer.name, .blueprint = {.origin = origin}});
    addRecord(plan.items.back(), world, layer.settings);

    if (layer.kind == MapLayer::Kind::objects) {
      const ObjectEntities entities{map, layer, isSolid, parent, world, definitions};
      for (const Object& object : layer.objects) {
        Status added =
            options.relink ? entities.add(relinked(object, options), plan) : entities.add(object, plan);
        ORRERY_TRY(unlessWaiting(std::move(added), world.schema));
      }
      for (const Value& tiles : options.tiles.items()) {
        if (tiles["layer"].string() == layer.name) ORRERY_TRY(addTiles(tiles, parent, world, plan));
      }
      continue;
    }
    plan.items.push_back({.parent = parent, .name = layer.name, .blueprint = {.origin = origin}});
    ScenePlan::Item& item = plan.items.back();
    // Tiled draws an image at the nearest whole pixel.
    const Vec2 nearest{std::floor(layer.offset.x + 0.5), std::floor(layer.offset.y + 0.5)};
    addRecord(item, world,
              Transform{.position = layer.kind == MapLayer::Kind::image ? nearest : layer.offset});
    if (layer.kind == MapLayer::Kind::tiles) {
      addRecord(item, world,
                TileMap{.map = map.id, .layer = layer.name, .tint = layer.tint, .solid = isSolid});
    } else {
      addRecord(
          item, world,
          Backdrop{
              .image = layer.image, .tint = layer.tint, .repeatX = layer.repeatX, .repeatY = layer.repeatY});
    }
  }
  ORRERY_TRY(checkNotWaiting(world.schema));
  return plan;
}

}  // namespace orrery::tiled
