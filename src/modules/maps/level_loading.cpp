// An unloaded level's entities stay in the World, inactive. So they keep their ids, their references and all
// that play has done to them, and saves, replays and rollbacks need nothing more.

#include "modules/maps/level_loading.h"

#include "core/engine/inventory.h"
#include "core/scene/camera.h"
#include "core/scene/layer.h"
#include "core/scene/sprite.h"
#include "modules/maps/level.h"
#include "modules/maps/tile_map.h"

namespace orrery {
namespace {

/// A level unloads this much further away than it loads, so that it does not flicker at the border.
constexpr double unloadMargin = 64;

Rect centredOn(const Node& node, Vec2 size) {
  const Vec2 corner = worldPose(node).position - size / 2;
  return {corner.x, corner.y, size.x, size.y};
}

Rect areaOf(const Row& level) { return centredOn(*level.owner, level.as<Level>().size); }

bool holds(const Rect& area, Vec2 point) {
  return point.x >= area.x && point.x < area.right() && point.y >= area.y && point.y < area.bottom();
}

bool areWithin(double distance, const Rect& a, const Rect& b) {
  return std::max({a.x - b.right(), b.x - a.right(), a.y - b.bottom(), b.y - a.bottom()}) <= distance;
}

bool hasParallax(const World& world, const Node& entity) {
  return world.get<Layer>(*entity.layer)->parallax != Vec2{1, 1};
}

bool hasFooting(const World& world, const Node& entity, Footing wanted) {
  for (const Row* row = entity.firstRow; row != nullptr; row = row->next) {
    const auto* footing = world.trait<Footing>(row->type);
    if (footing != nullptr && *footing == wanted && !row->is(Row::removed)) return true;
  }
  return false;
}

/// Whether it collides and does nothing else.
bool isGround(const World& world, const Node& entity) {
  for (const Row* row = entity.firstRow; row != nullptr; row = row->next) {
    if (!world.pool(row->type).type().isBuiltIn) return false;
  }
  const auto* tiles = world.get<TileMap>(entity);
  if (tiles != nullptr) return tiles->solid;
  const bool isPlain = entity.origin == nullptr || entity.origin->definition.empty();
  return isPlain && hasFooting(world, entity, Footing::gives) && !hasFooting(world, entity, Footing::needs);
}

/// The levels of one scene, and what keeps them loaded.
struct Region {
  /// A level beside a loaded one keeps its ground, since something may stand across the join.
  enum class State : uint8_t { loaded, beside, unloaded };
  struct Entry {
    Row* row = nullptr;
    Rect area{};
    State state = State::unloaded;
  };

  /// What is in no level never sleeps.
  [[nodiscard]] State stateAt(Vec2 point) {
    for (size_t index = 0; index < nearCount; ++index) {
      if (holds(levels[index].area, point)) return levels[index].state;
    }
    // Entities that follow each other are mostly in the same level.
    for (size_t tried = 0; tried < levels.size(); ++tried, lastFound = (lastFound + 1) % levels.size()) {
      if (holds(levels[lastFound].area, point)) return State::unloaded;
    }
    return State::loaded;
  }

  [[nodiscard]] State stateOf(const World& world, Id level) const {
    for (size_t index = 0; index < nearCount; ++index) {
      if (levels[index].row->owner->id == level) return levels[index].state;
    }
    const Node* node = world.find(level);
    const Row* row = node != nullptr ? world.row<Level>(*node) : nullptr;
    return row != nullptr && row->is(Row::running) ? State::unloaded : State::loaded;
  }

  /// Call once `Level::loaded` is up to date.
  void rank() {
    for (Entry& level : levels) level.state = level.row->as<Level>().loaded ? State::loaded : State::unloaded;
    const auto rest = std::ranges::partition(levels, [](const Entry& e) { return e.state == State::loaded; });
    const auto far = std::ranges::partition(rest, [&](const Entry& level) {
      return std::any_of(levels.begin(), rest.begin(), [&](const Entry& loaded) {
        return areWithin(unloadMargin, level.area, loaded.area);
      });
    });
    std::for_each(rest.begin(), far.begin(), [](Entry& level) { level.state = State::beside; });
    nearCount = static_cast<size_t>(far.begin() - levels.begin());
  }

  Node* scene = nullptr;
  /// In the order of their states.
  std::vector<Entry> levels{};
  size_t nearCount = 0;
  size_t lastFound = 0;
  std::vector<Rect> watched{};
};

/// It keeps only what it could work out again, so nothing of it is saved.
class LevelLoading {
 public:
  explicit LevelLoading(Engine& engine) : world_(engine.world), watcher_(world_.newWatcher()) {}

  void update() {
    Pool& levels = world_.pool<Level>();
    if (levels.size() == 0 && regions_.empty()) return;
    bool isRearranged = std::exchange(revision_, levels.revision()) != levels.revision();
    levels.forEachChanged(watcher_, [&](const Row& /*row*/) { isRearranged = true; });
    due_.clear();
    world_.pool<Transform>().forEachChanged(watcher_, [&](const Row& row) {
      if (!row.is(Row::onEntity)) return;
      isRearranged = isRearranged || world_.row<Level>(*row.owner) != nullptr;
      if (row.owner->parentEntity() == nullptr) due_.push_back(row.owner);
    });
    if (isRearranged) gather();
    for (Region& region : regions_) {
      if (!follow(region, isRearranged) && !isRearranged) continue;
      region.rank();
      for (const Node* layer = region.scene->firstChild; layer != nullptr; layer = layer->next) {
        for (Node* entity = layer->firstChild; entity != nullptr; entity = entity->next)
          due_.push_back(entity);
      }
    }
    if (isRearranged) world_.pool<Dormant>().forEach([&](const Row& row) { due_.push_back(row.owner); });
    std::erase_if(due_, [&](const Node* entity) { return !mustSwitch(*entity); });
    // Marks come in an order that differs after a restore.
    std::ranges::sort(due_, {}, &Node::id);
    due_.erase(std::ranges::unique(due_).begin(), due_.end());
    for (Node* entity : due_) toggle(*entity);
  }

 private:
  Region* regionOf(const Node* scene) {
    const auto found = std::ranges::find(regions_, scene, &Region::scene);
    return found != regions_.end() ? &*found : nullptr;
  }

  void gather() {
    regions_.clear();
    for (Row* row : world_.pool<Level>().running()) {
      Region* region = regionOf(row->owner->scene());
      if (region == nullptr) region = &regions_.emplace_back(row->owner->scene());
      region->levels.push_back({row, areaOf(*row)});
    }
  }

  /// A camera's target counts by itself, since the camera may lag behind it.
  [[nodiscard]] std::vector<Rect> watchedIn(const Node& scene) const {
    std::vector<Rect> areas;
    world_.pool<Camera>().forEach([&](const Row& row) {
      if (!row.is(Row::running) || row.owner->parent != &scene) return;
      const auto& camera = row.as<Camera>();
      areas.push_back(centredOn(*row.owner, camera.extentAt(transformOf(*row.owner).rotation)));
      const Node* target = world_.find(camera.target);
      if (target != nullptr && target->is(NodeKind::entity)) areas.push_back(centredOn(*target, {}));
    });
    world_.pool<LevelLoader>().forEach([&](const Row& row) {
      const Node& entity = *row.owner;
      const bool isOn = row.is(Row::running) || (entity.alive() && !row.is(Row::removed) &&
                                                 !row.is(Row::disabled) && isDormant(entity));
      const double side = 2 * row.as<LevelLoader>().distance;
      if (isOn && entity.layer != nullptr && entity.scene() == &scene)
        areas.push_back(centredOn(entity, {side, side}));
    });
    return areas;
  }

  /// Brings `Level::loaded` up to date, and returns whether any has changed.
  bool follow(Region& region, bool isNew) {
    std::vector<Rect> watched = watchedIn(*region.scene);
    if (!isNew && watched == region.watched) return false;
    region.watched = std::move(watched);
    std::vector<Row*> changed;
    for (const Region::Entry& entry : region.levels) {
      const auto& level = entry.row->as<Level>();
      const double distance = level.distance + (level.loaded ? unloadMargin : 0);
      const auto isNear = [&](const Rect& area) { return areWithin(distance, area, entry.area); };
      if (std::ranges::any_of(region.watched, isNear) != level.loaded) changed.push_back(entry.row);
    }
    std::ranges::sort(changed, {}, [](const Row* row) { return row->owner->id; });
    for (Row* row : changed) {
      bool& loaded = row->as<Level>().loaded;
      loaded = !loaded;
      world_.pool<Level>().markExcept(*row, watcher_);
      world_.messages.push_back({region.scene->id, loaded ? "levelLoaded" : "levelUnloaded",
                                 Value::object({{"level", Value::reference(row->owner->id)}})});
    }
    return !changed.empty();
  }

  [[nodiscard]] bool isDormant(const Node& entity) const { return world_.row<Dormant>(entity) != nullptr; }

  bool shouldSleep(const Node& entity) {
    Region* region = regionOf(entity.scene());
    if (region == nullptr) return false;
    const auto* part = world_.get<LevelPart>(entity);
    const bool isShifted = hasParallax(world_, entity);
    // Of what code has spawned, a score keeper must go on, but a monster would fall through the world.
    if (part == nullptr && (isShifted || !hasFooting(world_, entity, Footing::needs))) return false;
    // The position of these says nothing of where they are seen.
    const bool isPinned = part != nullptr && (isShifted || world_.row<TileMap>(entity) != nullptr ||
                                              world_.row<Backdrop>(entity) != nullptr);
    const Region::State state =
        isPinned ? region->stateOf(world_, part->level) : region->stateAt(transformOf(entity).position);
    return state == Region::State::unloaded || (state == Region::State::beside && !isGround(world_, entity));
  }

  /// What the game has itself made inactive is left alone, and so is a scene that does not run.
  bool mustSwitch(const Node& entity) {
    if (!entity.alive() || entity.layer == nullptr || !entity.scene()->running) return false;
    if (!entity.active && !isDormant(entity)) return false;
    const bool sleeps = entity.parentEntity() == nullptr && shouldSleep(entity);
    return sleeps ? entity.active : isDormant(entity);
  }

  void toggle(Node& entity) {
    const bool sleeps = entity.parentEntity() == nullptr && shouldSleep(entity);
    Row* mark = world_.row<Dormant>(entity);
    if (sleeps && mark == nullptr) world_.add<Dormant>(entity);
    if (!sleeps) world_.remove(*mark);
    world_.setActive(entity, !sleeps);
  }

  World& world_;
  Watcher watcher_;
  uint32_t revision_ = 0;
  std::vector<Region> regions_;
  std::vector<Node*> due_;
};

bool levelContains(const Row& row, Vec2 point) { return holds(areaOf(row), point); }

Value findInLevel(const World& world, const Row& row, const std::string& name) {
  Id found = Id::none;
  world.pool<LevelPart>().forEach([&](const Row& part) {
    if (found == Id::none && part.as<LevelPart>().level == row.owner->id && part.owner->alive() &&
        world.nodes.nameOf(*part.owner) == name)
      found = part.owner->id;
  });
  return Value::reference(found);
}

constexpr IdInFile idInWorld{[](const Row& row) { return row.as<LevelPart>().id; }};

}  // namespace

void addLevels(Module& module) {
  ComponentEntry& level = module.component<Level>();
  level.method<&levelContains>("contains", "Whether a point of the world is in it.", argument("point"));
  level
      .method<&findInLevel>("find", "The first entity of that name that it was made with, loaded or not.",
                            argument("name"))
      .returns("Entity | null");
  module.component<LevelPart>().with(idInWorld);
  module.component<LevelLoader>();
  module.component<Dormant>();
  module.service<LevelLoading>();
  // The first is for `Activation`, which has the last word on what has just woken.
  module.step<&LevelLoading::update>(Stage::begin, WhilePaused::runs);
  module.step<&LevelLoading::update>(Stage::beforeStart);
}

}  // namespace orrery
