#include "formats/tiled/world_scene.h"

#include <list>

#include "core/base/around.h"
#include "core/content/rewriting.h"
#include "core/scene/camera.h"
#include "core/scene/shape.h"
#include "modules/maps/levels/level.h"

namespace orrery::tiled {
namespace {

/// Each map counts its objects by itself. This gives them ids that hold for the whole world.
class WorldIds {
 public:
  WorldIds(std::span<const WorldLevel> levels, const AssetPaths& paths) {
    for (const WorldLevel& level : levels) byPath_.emplace(paths.path(level.map->id), &level);
  }

  /// 0 stands for the level itself.
  Id of(const WorldLevel& level, Id inMap) {
    return ids_.try_emplace({&level, inMap}, static_cast<Id>(ids_.size() + 1)).first->second;
  }

  /// LDtk's reference to another level, {level, id}, becomes a plain one if that level is in the world.
  void relink(const WorldLevel& level, Value& value) {
    if (value.referenced() != Id::none) {
      value = Value::reference(of(level, value.referenced()));
      return;
    }
    if (value.members().size() == 2 && value["id"].number() >= 1 && value["id"].number() <= INT32_MAX) {
      if (const auto other = byPath_.find(value["level"].string()); other != byPath_.end()) {
        value = Value::reference(of(*other->second, static_cast<Id>(value["id"].number())));
        return;
      }
    }
    for (Value& item : value.items()) relink(level, item);
    for (Member& member : value.members()) relink(level, member.value);
  }

 private:
  std::map<std::string, const WorldLevel*, std::less<>> byPath_;
  std::map<std::pair<const WorldLevel*, Id>, Id> ids_;
};

Rect boundsOf(const WorldLevel& level) {
  const Rect& bounds = level.map->bounds;
  return {bounds.x + level.position.x, bounds.y + level.position.y, bounds.width, bounds.height};
}

Value propertiesOf(const ScenePlan::Item& item) {
  return item.blueprint.origin != nullptr ? item.blueprint.origin->properties : Value();
}

/// Their origins of parallax may differ.
bool areAlike(const Layer& a, const Layer& b) {
  return a.parallax == b.parallax && a.opacity == b.opacity && a.blend == b.blend && a.visible == b.visible &&
         a.sort == b.sort && a.lit == b.lit && a.batch == b.batch;
}

/// Puts the plans of levels together.
class WorldPlanner {
 public:
  WorldPlanner(World& world, WorldIds& ids, Color background)
      : world_(world), ids_(ids), background_(background) {
    ScenePlan::Item layer{.kind = NodeKind::layer, .name = "Levels"};
    addRecord(layer, world_, Layer());
    layers_.push_back({.item = std::move(layer)});
  }

  /// Gives each layer of a level its place among the world's.
  void addLayers(const WorldLevel& level, ScenePlan& plan) {
    auto layer = layers_.begin();
    for (ScenePlan::Item& item : plan.items) {
      if (item.kind != NodeKind::layer) continue;
      settingsOf(item).parallaxOrigin += level.position;
      layer = layerFor(item, std::next(layer));
      places_.emplace(&item, &*layer);
    }
  }

  void addEntities(const WorldLevel& level, ScenePlan& plan) {
    addLevelEntity(level, plan);
    // Where each item of the level's plan is among the entities of its layer.
    std::vector<size_t> places(plan.items.size());
    SharedLayer* layer = &layers_.front();
    size_t layerIndex = 0;
    Vec2 shift;
    for (size_t index = 0; index < plan.items.size(); ++index) {
      ScenePlan::Item& item = plan.items[index];
      if (item.kind == NodeKind::layer) {
        layer = places_[&item];
        layerIndex = index;
        // A layer has one origin, so this moves the level's entities to where its own would show them.
        const Layer& shared = settingsOf(layer->item);
        shift = level.position +
                (shared.parallaxOrigin - settingsOf(item).parallaxOrigin) * (Vec2{1, 1} - shared.parallax);
        continue;
      }
      const bool isRoot = item.parent == layerIndex;
      if (isRoot) makePart(level, item, shift);
      if (item.fileId != Id::none) item.fileId = ids_.of(level, item.fileId);
      item.parent = isRoot ? ScenePlan::inScene : places[item.parent];
      places[index] = layer->entities.size();
      layer->entities.push_back(std::move(item));
    }
  }

  void moveInto(ScenePlan& plan) {
    std::set<std::string> names;
    const auto nameApart = [&](SharedLayer& layer) {
      std::string& name = layer.item.name;
      const std::string base = name;
      for (int copy = 2; !names.insert(name).second; ++copy) name = concat(base, " ", copy);
    };
    // The author's layers have the first claim to their names.
    std::for_each(std::next(layers_.begin()), layers_.end(), nameApart);
    nameApart(layers_.front());
    for (auto& [item, entities] : layers_) {
      const size_t layer = plan.items.size();
      plan.items.push_back(std::move(item));
      for (ScenePlan::Item& entity : entities) {
        entity.parent = entity.parent == ScenePlan::inScene ? layer : layer + 1 + entity.parent;
        plan.items.push_back(std::move(entity));
      }
    }
  }

 private:
  struct SharedLayer {
    ScenePlan::Item item;
    /// A parent is an index among these, or `inScene` for the layer.
    std::vector<ScenePlan::Item> entities{};
  };
  using Layers = std::list<SharedLayer>;

  Layer& settingsOf(ScenePlan::Item& layer) const {
    return layer.blueprint.find(world_.type<Layer>())->as<Layer>();
  }

  /// Only layers from `lowest` up will do, so that each level keeps its own order.
  Layers::iterator layerFor(ScenePlan::Item& item, Layers::iterator lowest) {
    const auto isNamesake = [&](const SharedLayer& layer) { return layer.item.name == item.name; };
    const auto found = std::find_if(lowest, layers_.end(), [&](SharedLayer& layer) {
      return isNamesake(layer) && areAlike(settingsOf(layer.item), settingsOf(item)) &&
             propertiesOf(layer.item) == propertiesOf(item);
    });
    if (found != layers_.end()) return found;
    const auto namesake = std::find_if(lowest, layers_.end(), isNamesake);
    return layers_.insert(namesake != layers_.end() ? std::next(namesake) : lowest, {.item = item});
  }

  void addLevelEntity(const WorldLevel& level, const ScenePlan& plan) {
    const Rect area = boundsOf(level);
    ScenePlan::Item item{
        .name = level.name, .blueprint = {.origin = plan.origin}, .fileId = ids_.of(level, Id::none)};
    addRecord(item, world_, Transform{.position = Vec2{area.x, area.y} + area.size() / 2});
    addRecord(item, world_, Level{.map = level.map->id, .size = area.size()});
    if (plan.settings.background != background_)
      addRecord(item, world_, Shape{.size = area.size(), .fill = plan.settings.background});
    layers_.front().entities.push_back(std::move(item));
  }

  void makePart(const WorldLevel& level, ScenePlan::Item& item, Vec2 shift) {
    item.blueprint.components.front().as<Transform>().position += shift;
    // It must stay the same when other levels and objects come and go, for hot reload and older saves.
    Hasher key;
    key.addText(level.name);
    if (item.fileId != Id::none)
      key.addInteger(static_cast<uint64_t>(item.fileId));
    else
      key.addText(item.name);
    std::erase_if(item.blueprint.components,
                  [&](const Record& record) { return &record.type() == &world_.type<LevelPart>(); });
    addRecord(item, world_,
              LevelPart{ids_.of(level, Id::none), static_cast<int32_t>(key.digest() >> 34) + 1});
  }

  World& world_;
  WorldIds& ids_;
  Color background_;
  Layers layers_;
  std::map<const ScenePlan::Item*, SharedLayer*> places_;
};

}  // namespace

Result<ScenePlan> planWorld(const TiledMap& world, std::span<const WorldLevel> levels, const Value& solid,
                            Engine& engine) {
  const AssetPaths& paths = engine.world.schema.assetPaths;
  std::vector<const TiledMap*> maps;
  for (const WorldLevel& level : levels) maps.push_back(level.map);
  ORRERY_TRY(checkSolid(maps, solid, std::string(paths.path(world.id))));

  const Color background = levels.front().map->background;
  WorldIds ids(levels, paths);
  WorldPlanner planner(engine.world, ids, background);
  const Rect first = boundsOf(levels.front());
  Rect bounds = first;
  std::vector<ScenePlan> plans;
  for (const WorldLevel& level : levels) {
    const MapOptions options{solid, *level.tiles, [&](Value& value) { ids.relink(level, value); }};
    auto own = planScene(*level.map, options, engine.world, engine.definitions);
    if (own) plans.push_back(std::move(*own));
    ORRERY_TRY(unlessWaiting(own.takeStatus(), engine.world.schema));
    bounds = around(bounds, boundsOf(level));
  }
  ORRERY_TRY(checkNotWaiting(engine.world.schema));

  // The levels with the most layers go first, since they say the most about the order.
  std::multimap<ptrdiff_t, size_t> fullestFirst;
  for (size_t index = 0; index < plans.size(); ++index)
    fullestFirst.emplace(-std::ssize(levels[index].map->layers), index);
  for (const auto& [count, index] : fullestFirst) planner.addLayers(levels[index], plans[index]);
  for (size_t index = 0; index < plans.size(); ++index) planner.addEntities(levels[index], plans[index]);

  ScenePlan plan{.settings = {.background = background,
                              .boundsOrigin = {bounds.x, bounds.y},
                              .boundsSize = bounds.size()},
                 .origin = originOf(world.properties)};
  planner.moveInto(plan);
  const Vec2 view = engine.settings.size;
  plan.items.push_back({.kind = NodeKind::camera, .name = "main"});
  addRecord(plan.items.back(), engine.world, Transform{.position = Vec2{first.x, first.y} + view / 2});
  addRecord(plan.items.back(), engine.world, Camera{.size = view});
  return plan;
}

}  // namespace orrery::tiled
