#include "modules/physics/stage.h"

using namespace orrery;

namespace {

const Collider sensor8{.size = {8, 8}, .sensor = true};

/// Two sensors meet only if one has a hook.
struct Ear {
  double starts = 0;

  void onCollisionStart(World& /*world*/, Node& /*owner*/, const Contact& /*contact*/) { ++starts; }
};

}  // namespace

template <>
inline constexpr auto orrery::describe<Ear> =
    Description{"Ear", "Hears contacts.", fields(field<&Ear::starts>("starts", "How many it has heard."))};

TEST_CASE("a body of several colliders touches the floor once, and both sides see the same point") {
  Arena stage;
  Node& floor = stage.addFloor();
  Node& body = stage.add({0, 50}, Body{.fixedRotation = true});
  Node& left = stage.addTo(body, {-20, 0}, box16);
  Node& right = stage.addTo(body, {20, 0}, box16);
  stage.run(120);
  REQUIRE(stage.contacts.size() == 2);
  const Contact& seen = stage.firstContact(floor, body);
  CHECK((seen.otherCollider.get() == &left || seen.otherCollider.get() == &right));
  CHECK(seen.normal == Vec2{0, -1});
  CHECK(seen.point.y == Within{100, 0.2});
  CHECK(stage.firstContact(body, floor).point == seen.point);
  // It fell 42 px, and the impulse took all its momentum.
  CHECK(seen.impulse == Within{512 * std::sqrt(2 * 900 * 42.0), 512 * 20});
}

TEST_CASE("a sensor on a body reports for itself, though the body touches the same thing") {
  Arena stage;
  Node& floor = stage.addFloor();
  Node& body = stage.add({0, 92}, Body{}, box16);
  stage.run(10);
  Node& foot = stage.addTo(body, {0, 8}, sensor8);
  stage.run(10);
  REQUIRE(stage.heard(body, floor) == "++");
  CHECK(stage.contacts.back().isSensor);
  CHECK(stage.contacts.back().collider.get() == &foot);
}

TEST_CASE("a sensor notices whatever moves through it, however fast") {
  for (const double speed : {120.0, 6000.0}) {
    Arena stage({0, 0});
    stage.world.define<Ear>();
    Node& coin = stage.add({250, 0}, Collider{.size = {8, 400}, .sensor = true}, Ear{});
    const Vec2 velocity{speed, 0};
    const std::array movers{
        &stage.add({0, -100}, Character{.velocity = velocity}, box16),
        &stage.add({0, -50}, Body{.velocity = velocity}, circle16),
        &stage.add({0, 0}, Body{.type = BodyType::kinematic, .velocity = velocity}, box16),
        &stage.add({0, 50}, Motion{.velocity = velocity}, box16),
        &stage.add({0, 100}, Motion{.velocity = velocity}, sensor8)};
    stage.run(150);
    for (const Node* mover : movers) {
      CHECK(stage.heard(coin, *mover) == "+-");
      CHECK(stage.firstContact(*mover, coin).normal == Vec2{1, 0});
      CHECK(at(*mover).x == Within{speed * 2.5, 0.1});
    }
  }
}

TEST_CASE("a bullet with no body reports an enemy with no body, but not what it jumps over") {
  Arena stage({0, 0});
  Node& enemy = stage.add({50, 0}, box16);
  Node& bystander = stage.add({-100, 0}, box16);
  Node& bullet = stage.add({0, 0}, Motion{.velocity = {300, 0}}, sensor8);
  stage.run(20);
  stage.edit<Transform>(bullet).position.x = -500;
  stage.run(2);
  CHECK(stage.heard(bullet, enemy) == "+-");
  CHECK(stage.heard(bullet, bystander).empty());
}

TEST_CASE("a fast bullet hits what it passes in its very first tick") {
  Arena stage({0, 0});
  Node& enemy = stage.add({30, 0}, box16);
  Node& bullet = stage.add({0, 0}, Motion{.velocity = {6000, 0}}, sensor8);
  stage.run(2);
  CHECK(stage.heard(bullet, enemy) == "+-");
}

TEST_CASE("scenery never touches scenery") {
  Arena stage;
  stage.addFloor();
  stage.addMap({"##"}, {0, 95});
  stage.add({0, 100}, sensor8);
  stage.run(5);
  CHECK(stage.contacts.empty());
}

TEST_CASE("a sensor that appears over a sleeping body notices it, and keeps it while it sleeps") {
  Arena stage;
  stage.addFloor();
  Node& box = stage.add({0, 92}, Body{}, box16);
  stage.run(90);
  Node& zone = stage.add({0, 90}, sensor8);
  stage.run(120);
  CHECK(stage.heard(zone, box) == "+");
}

TEST_CASE("what an entity touched gets its end when that is destroyed, switched off or loses its collider") {
  for (const int change : {0, 1, 2, 3}) {
    CAPTURE(change);
    Arena stage;
    Node& floor = stage.addFloor();
    Node& box = stage.add({0, 92}, Body{}, box16);
    stage.run(90);
    if (change == 0) stage.world.destroy(box);
    if (change == 1) stage.world.setActive(box, false);
    if (change == 2) stage.world.remove(*stage.world.row<Collider>(box));
    if (change == 3) REQUIRE(moveEntity(stage.world, box, stage.addScene({})));
    stage.run(1);
    CHECK(stage.heard(floor, box) == "+-");
  }
}

TEST_CASE("a bullet that is destroyed by its first contact starts no second one") {
  Arena stage({0, 0});
  Node& first = stage.add({0, -4}, box16);
  Node& second = stage.add({0, 4}, box16);
  Node& bullet = stage.add({-20, 0}, Motion{.velocity = {600, 0}}, sensor8);
  stage.onContact = [&](const Contact&) { stage.world.destroy(bullet); };
  stage.run(5);
  CHECK(stage.heard(first, bullet) == "+-");
  CHECK(stage.heard(second, bullet).empty());
}

TEST_CASE("changing a collider, or mirroring its entity, does not restart its contacts") {
  Arena stage;
  Node& floor = stage.addFloor();
  Node& box = stage.add({0, 92}, Body{}, box16);
  stage.run(60, [&] {
    stage.edit<Collider>(box).size.x += 0.5;
    stage.edit<Collider>(floor).friction += 0.01;
    stage.edit<Transform>(box).scale.x *= -1;
  });
  CHECK(stage.heard(box, floor) == "+");
  CHECK(at(box).y == Within{92, 0.1});
}

TEST_CASE("a bounce within one long tick still starts and ends") {
  Arena stage({0, 0}, 5);
  Node& floor = stage.addFloor();
  Node& ball = stage.add({0, 50}, Body{.velocity = {0, 500}},
                         Collider{.shape = ColliderShape::circle, .restitution = 1});
  stage.run(3);
  CHECK(stage.heard(ball, floor) == "+-");
}
