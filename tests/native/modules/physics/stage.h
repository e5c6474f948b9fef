#pragma once

#include <doctest/doctest.h>

#include <functional>

#include "core/engine/engine.h"
#include "core/scene/layer.h"
#include "core/scene/motion.h"
#include "core/scene/scene.h"
#include "modules/maps/tile_map.h"
#include "modules/physics/character.h"
#include "modules/physics/collider.h"
#include "modules/physics/joint.h"
#include "modules/physics/physics.h"

namespace orrery {

/// Compares equal to a number within a distance of it.
struct Within {
  double value;
  double distance;

  friend bool operator==(double found, Within wanted) {
    return std::abs(found - wanted.value) <= wanted.distance;
  }
  friend std::ostream& operator<<(std::ostream& out, Within wanted) {
    return out << wanted.value << " ± " << wanted.distance;
  }
};

inline Within exactly(double value) { return {value, 1e-6}; }

inline Value pointList(std::initializer_list<Vec2> points) {
  Value list = Value::array();
  for (const Vec2 point : points) list.push(point);
  return list;
}

/// A scene with physics, ticked as the engine does it, that keeps every contact.
class Arena {
 public:
  explicit Arena(Vec2 gravity = {0, 900}, double tickRate = 60)
      : layer(addScene(gravity)), dt(1 / tickRate) {}

  /// Gives its layer.
  Node& addScene(Vec2 gravity) {
    Node& scene = world.create(NodeKind::scene, nullptr);
    world.add(scene, Scene{.gravity = gravity});
    world.setActive(scene, true);
    Node& made = world.create(NodeKind::layer, &scene);
    world.add<Layer>(made);
    return made;
  }

  template <class... Components>
  Node& addTo(Node& parent, Vec2 position, const Components&... components) {
    Node& entity = world.create(NodeKind::entity, &parent);
    world.add(entity, Transform{.position = position});
    (world.add(entity, components), ...);
    return entity;
  }
  template <class... Components>
  Node& add(Vec2 position, const Components&... components) {
    return addTo(layer, position, components...);
  }
  Node& addBlock(const Rect& area) {
    return add(Vec2{area.x, area.y} + area.size() / 2, Collider{.size = area.size()});
  }
  /// Its top is at y = 100.
  Node& addFloor() { return addBlock({-5000, 100, 10000, 20}); }

  /// Rows of 16 px tiles: `#` is whole, `/` and `\` are slopes, `-` is one-way.
  Node& addMap(std::initializer_list<std::string_view> rows, Vec2 position = {}) {
    auto map = makeMap();
    int32_t y = 0;
    for (const std::string_view row : rows) {
      for (size_t x = 0; x < row.size(); ++x) {
        const size_t tile = std::string_view("#/\\-").find(row[x]);
        if (tile != std::string_view::npos)
          map->tileLayers[0].cells.set({static_cast<int32_t>(x), y}, tile + 1);
      }
      ++y;
    }
    return addMap(map, position);
  }
  Node& addMap(const std::shared_ptr<MapAsset>& map, Vec2 position = {}) {
    map->finish();
    const AssetId id = assets.paths.intern(concat("map", assets.revision(), ".tmx"));
    assets.set(id, map);
    return add(position, TileMap{.map = id, .solid = true});
  }
  std::shared_ptr<MapAsset> makeMap() {
    auto map = std::make_shared<MapAsset>();
    Tileset tileset{.image = assets.paths.intern("tiles.png"), .columns = 4, .count = 4};
    tileset.tiles[1].shapes = {{.points = {{0, 16}, {16, 0}, {16, 16}}}};
    tileset.tiles[2].shapes = {{.points = {{0, 0}, {16, 16}, {0, 16}}}};
    tileset.tiles[3].oneWay = true;
    map->tilesets.push_back(tileset);
    map->tileLayers.push_back({.name = "Ground"});
    return map;
  }

  /// `update` runs before each tick.
  void run(int ticks, const std::function<void()>& update = {}) {
    for (int i = 0; i < ticks; ++i) {
      if (update) update();
      world.commit();
      applyMotion(world, dt);
      physics.step(dt);
      for (Contact contact; physics.nextContact(contact);) {
        contacts.push_back(contact);
        if (onContact) onContact(contact);
      }
      world.commit();
      world.restructured().clear();
      world.sweep();
    }
  }

  /// What an entity heard of another, in order: `+` for a start and `-` for an end.
  [[nodiscard]] std::string heard(const Node& self, const Node& other) const {
    std::string text;
    for (const Contact& contact : contacts) {
      if (contact.self.get() == &self && contact.other.get() == &other) text += contact.isStart ? '+' : '-';
    }
    return text;
  }
  [[nodiscard]] const Contact& firstContact(const Node& self, const Node& other) const {
    const auto found = std::ranges::find_if(contacts, [&](const Contact& contact) {
      return contact.self.get() == &self && contact.other.get() == &other;
    });
    REQUIRE((found != contacts.end()));
    return *found;
  }

  template <class T>
  T& edit(const Node& node) {
    return world.touch<T>(node);
  }
  template <class T>
  [[nodiscard]] const T& read(const Node& node) const {
    return *world.get<T>(node);
  }

  Engine engine{{}};
  World& world = engine.world;
  Assets& assets = engine.assets;
  Physics& physics = world.service<Physics>();
  Node& layer;
  double dt;
  std::vector<Contact> contacts;
  std::function<void(const Contact&)> onContact;
};

inline Vec2 at(const Node& entity) { return worldPose(entity).position; }

inline const Collider box16{.size = {16, 16}};
inline const Collider circle16{.shape = ColliderShape::circle, .radius = 8};
inline const Collider capsule16{.shape = ColliderShape::capsule, .size = {10, 16}};

}  // namespace orrery
