#include <map>

#include "core/base/random.h"
#include "modules/physics/stage.h"

using namespace orrery;

namespace {

/// Makes random changes of every kind, extreme values among them. The sanitizers and Box2D's assertions
/// watch.
class Mischief {
 public:
  Mischief(uint64_t seed, bool asksQuestions) : random_{scramble(seed)}, asksQuestions_(asksQuestions) {
    map_ = stage.addMap({"#        #", R"(#  --  /\#)", "##########"}, {-80, 40}).id;
    stage.run(50, [&] {
      for (int i = 0; i < 4; ++i) change();
    });
  }

  [[nodiscard]] std::vector<Vec2> positions() const {
    std::vector<Vec2> all;
    for (const Id id : ids_) {
      if (const Node* entity = stage.world.find(id)) all.push_back(transformOf(*entity).position);
    }
    return all;
  }

  Arena stage;

 private:
  size_t below(size_t count) { return static_cast<size_t>(random_.next() * static_cast<double>(count)); }
  double number(double usual, double most) {
    return below(15) == 0 ? std::array{0.0, 1e-9, 0.02, most}[below(4)] : random_.next() * usual;
  }
  Vec2 vector(double usual, double most) {
    const double x = number(usual, most) - usual / 2;
    return {x, number(usual, most) - usual / 2};
  }

  Collider collider() {
    Collider made{.shape = static_cast<ColliderShape>(below(5)),
                  .size = {number(30, 1e4), number(30, 1e4)},
                  .offset = vector(8, 1e6),
                  .friction = number(1, 1e3),
                  .restitution = number(1, 10),
                  .density = number(2, 1e6),
                  .sensor = below(6) == 0,
                  .oneWay = below(6) == 0};
    for (size_t i = 0, count = 2 + below(4); i < count; ++i) made.points.push(vector(40, 1e4));
    return made;
  }
  Body body() {
    return {.type = static_cast<BodyType>(below(5) % 3),
            .velocity = vector(200, 1e6),
            .angularVelocity = number(3, 1e4),
            .mass = below(4) == 0 ? number(100, 1e12) : 0,
            .fixedRotation = below(4) == 0};
  }

  /// Adds, replaces or removes it.
  template <class T>
  void set(Node& entity, const T& values) {
    Row* row = stage.world.row<T>(entity);
    if (row == nullptr) {
      stage.world.add(entity, values);
    } else if (below(3) == 0) {
      stage.world.remove(*row);
    } else {
      stage.edit<T>(entity) = values;
    }
  }

  void change() {
    World& world = stage.world;
    if (asksQuestions_) stage.physics.raycast(*stage.layer.parent, {-100, -100}, {100, 100});
    Node* entity = ids_.empty() ? nullptr : world.find(ids_[below(ids_.size())]);
    Node* other = ids_.empty() ? nullptr : world.find(ids_[below(ids_.size())]);
    if (entity == nullptr || below(8) == 0) {
      const Vec2 position = vector(150, 1e9);
      Node& made = stage.add(position, collider());
      if (below(4) != 0) world.add(made, body());
      return ids_.push_back(made.id);
    }
    switch (below(11)) {
      case 0: return set(*entity, collider());
      case 1: return set(*entity, body());
      case 2: return set(*entity, Character{.velocity = vector(300, 1e6)});
      case 3: return set(*entity, Motion{.velocity = vector(100, 1e6)});
      case 4:
        return set(*entity, Joint{.type = static_cast<JointType>(below(6)),
                                  .other = other != nullptr ? other->id : Id::none,
                                  .anchor = vector(20, 1e6),
                                  .frequency = number(5, 1e3),
                                  .motorSpeed = number(5, 1e4),
                                  .motor = below(2) == 0});
      case 5: return world.setActive(*entity, !entity->active);
      case 6: return world.destroy(*entity);
      case 7: std::ignore = moveEntity(world, *entity, other != nullptr ? *other : stage.layer); return;
      case 8: stage.edit<Transform>(*entity) = {vector(150, 1e13), number(6, 1e9), vector(4, 1e3)}; return;
      case 9: return static_cast<void>(stage.physics.applyImpulse(*entity, vector(1e4, 1e30), Vec2{}));
      default:
        std::ignore = stage.edit<TileMap>(*world.find(map_))
                          .setTile(stage.assets, {static_cast<int32_t>(below(10)), 1}, below(5));
    }
  }

  Random random_;
  bool asksQuestions_;
  Id map_ = Id::none;
  std::vector<Id> ids_;
};

}  // namespace

TEST_CASE("whatever is done to a scene, positions stay finite and no contact ends that has not started") {
  for (uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const Mischief run(seed, seed % 2 == 0);
    for (const Vec2 position : run.positions())
      REQUIRE((std::isfinite(position.x) && std::isfinite(position.y)));
    std::map<std::pair<Id, Id>, int> open;
    for (const Contact& contact : run.stage.contacts) {
      REQUIRE((open[{contact.self->id, contact.other->id}] += contact.isStart ? 1 : -1) >= 0);
    }
  }
}

TEST_CASE("the same changes give the same run, wherever things lie in memory") {
  for (uint64_t seed = 0; seed < 2; ++seed) {
    const Mischief first(seed, false);
    const Mischief second(seed, false);
    CHECK(first.positions() == second.positions());
    CHECK(first.stage.contacts.size() == second.stage.contacts.size());
  }
}
