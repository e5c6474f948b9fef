#include "core/world/world.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "core/base/random.h"
#include "core/world/systems.h"

using namespace orrery;

namespace {

struct Label {
  std::string text = std::string(40, 'x');
};

}  // namespace

template <>
inline constexpr auto orrery::describe<Label> =
    Description{"Label", "", fields(field<&Label::text>("text", ""))};

namespace {

struct Fixture {
  World world;
  Pool& labels = world.define<Label>();
  Node& scene = world.create(NodeKind::scene, nullptr, "scene");
  Node& layer = world.create(NodeKind::layer, &scene);
  Systems systems{world};

  Node& spawn() {
    Node& entity = world.create(NodeKind::entity, &layer);
    world.add<Label>(entity);
    return entity;
  }
  void endTick() {
    world.commit();
    systems.refresh();
    for (const auto& system : systems.all()) system->publish();
    world.sweep();
  }
  std::vector<Id> changed(Watcher watcher) {
    std::vector<Id> ids;
    labels.forEachChanged(watcher, [&](const Row& row) { ids.push_back(row.owner->id); });
    return ids;
  }
};

std::set<Id> idsOf(std::span<const Pin> nodes) {
  std::set<Id> ids;
  for (const Pin& node : nodes) ids.insert(node->id);
  return ids;
}

}  // namespace

TEST_CASE_FIXTURE(Fixture, "each watcher hears of a change once, and of nothing that stood still") {
  for (int i = 0; i < 600; ++i) spawn();
  Node& last = spawn();
  CHECK(changed(Watcher::render).size() == 601);
  CHECK(changed(Watcher::render).empty());
  world.touch<Label>(last).text = "new";
  CHECK(changed(Watcher::render) == std::vector{last.id});
  CHECK(changed(Watcher::owner).size() == 601);
  labels.markExcept(*last.firstRow, Watcher::owner);
  CHECK(changed(Watcher::owner).empty());
}

TEST_CASE_FIXTURE(Fixture, "a pin keeps a dead node's id and name, and its place is reused only afterwards") {
  Node& entity = spawn();
  const Id id = entity.id;
  const uint32_t slot = entity.slot;
  world.nodes.rename(entity, "Ghost");
  Pin pin(&entity);
  world.destroy(entity);
  endTick();
  CHECK((world.find(id) == nullptr && world.label(*world.nodes.find(id)) == "the entity \"Ghost\""));
  CHECK(spawn().slot != slot);
  pin = {};
  endTick();
  CHECK((spawn().slot == slot && world.nodes.find(id) == nullptr &&
         world.nodes.firstNamed("Ghost") == nullptr));
}

TEST_CASE_FIXTURE(Fixture,
                  "after any mix of changes, the tree, the names and a system's lists agree with a recount") {
  const auto made = systems.create("labelled", Value::object({{"query", Value::array({"Label"})}}));
  REQUIRE(made);
  const System& system = *systems.find(**made);
  Random random{7};
  std::vector<Id> known;
  std::set<Id> mirror;
  const auto pick = [&]() -> Node& {
    Node* node = known.empty() ? nullptr : world.find(known[random.nextBits() % known.size()]);
    if (node == nullptr) known.push_back((node = &spawn())->id);
    return *node;
  };

  for (int tick = 0; tick < 300; ++tick) {
    for (int change = 0; change < 12; ++change) {
      Node& node = pick();
      Node& other = pick();
      Row* row = world.row<Label>(node);
      switch (random.nextBits() % 5) {
        case 0: world.destroy(node); break;
        case 1: world.setActive(node, !node.active); break;
        case 2: world.nodes.rename(node, concat("name ", random.nextBits() % 9)); break;
        case 3: row != nullptr ? world.remove(*row) : static_cast<void>(world.add<Label>(node)); break;
        default: world.attach(node, other.isWithin(node) ? layer : other);
      }
    }
    endTick();

    std::set<Id> expected;
    size_t rows = 0;
    forEachInTree(layer, [&](Node& node) {
      bool enabled = true;
      for (const Node* above = &node; above != nullptr; above = above->parent)
        enabled = enabled && above->active;
      if (world.row<Label>(node) != nullptr) ++rows;
      if (enabled && world.row<Label>(node) != nullptr) expected.insert(node.id);
      const auto name = world.nodes.nameOf(node);
      if (!name.empty()) REQUIRE(world.findNamed(NodeKind::entity, name, &node) != nullptr);
    });
    for (const Id id : idsOf(system.removed())) REQUIRE(mirror.erase(id) == 1);
    for (const Id id : idsOf(system.added())) REQUIRE(mirror.insert(id).second);
    REQUIRE((idsOf(system.entities()) == expected && system.entities().size() == expected.size()));
    REQUIRE((mirror == expected && labels.size() == rows));
  }
  CHECK(mirror.size() > 20);
}
