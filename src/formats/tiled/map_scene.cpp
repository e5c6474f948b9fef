#include "formats/tiled/map_scene.h"

#include "core/content/rewriting.h"
#include "core/scene/sprite.h"
#include "formats/tiled/object_entities.h"
#include "modules/maps/tile_map.h"

namespace orrery::tiled {
namespace {

std::shared_ptr<const Origin> originOf(const Value& properties) {
  return properties.isNull() ? nullptr : std::make_shared<Origin>(std::string(), properties, properties);
}

bool isCalled(const MapLayer& layer, std::string_view name) {
  return layer.name == name || std::ranges::find(layer.savedNames, name) != layer.savedNames.end();
}

Status checkSolid(const TiledMap& map, std::span<const Value> solid, const std::string& file) {
  for (const Value& name : solid) {
    if (!name.isString())
      return fail(Code::invalidValue, "solid must be a list of layers' names, not ", name.describe(), ".");
    std::vector<std::string_view> names;
    for (const MapLayer& layer : map.layers) {
      if (layer.kind == MapLayer::Kind::image) continue;
      names.push_back(layer.name);
      names.insert(names.end(), layer.savedNames.begin(), layer.savedNames.end());
    }
    if (std::ranges::find(names, name.string()) != names.end()) continue;
    return failAt({file}, Code::unknownName, "solid names ", name.describe(),
                  ", but the map has no tile or object layer of that name.",
                  suggestion(name.string(), names));
  }
  return {};
}

template <class T>
void addRecord(ScenePlan::Item& item, const World& world, const T& values) {
  item.blueprint.components.emplace_back(world.type<T>(), &values);
}

}  // namespace

Result<ScenePlan> planScene(const TiledMap& map, const Value& solid, World& world, Definitions& definitions) {
  const std::span<const Value> solidNames =
      solid.isArray() || solid.isNull() ? solid.items() : std::span(&solid, 1);
  ORRERY_TRY(checkSolid(map, solidNames, world.schema.assetPaths.path(map.id)));

  ScenePlan plan{.settings = {.background = map.background,
                              .boundsOrigin = {map.bounds.x, map.bounds.y},
                              .boundsSize = map.bounds.size()},
                 .origin = originOf(map.properties)};
  for (const MapLayer& layer : map.layers) {
    const bool isSolid = layer.solid || std::ranges::any_of(solidNames, [&](const Value& name) {
                           return isCalled(layer, name.string());
                         });
    const size_t parent = plan.items.size();
    const auto origin = originOf(layer.properties);
    plan.items.push_back({.kind = NodeKind::layer, .name = layer.name, .blueprint = {.origin = origin}});
    addRecord(plan.items.back(), world, layer.settings);

    if (layer.kind == MapLayer::Kind::objects) {
      const ObjectEntities entities{map, layer, isSolid, parent, world, definitions};
      for (const Object& object : layer.objects)
        ORRERY_TRY(unlessWaiting(entities.add(object, plan), world.schema));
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
