#include "modules/physics/stage.h"

using namespace orrery;

namespace {

Collider polygon(std::initializer_list<Vec2> points) {
  return {.shape = ColliderShape::polygon, .points = pointList(points)};
}

}  // namespace

TEST_CASE("small bodies rest on the floor with no gap, and less than a tenth of a pixel deep") {
  for (const Collider& shape :
       {Collider{.size = {8, 8}}, Collider{.shape = ColliderShape::circle, .radius = 4},
        Collider{.shape = ColliderShape::capsule, .size = {20, 8}}}) {
    for (const bool tiled : {false, true}) {
      CAPTURE(static_cast<int>(shape.shape));
      CAPTURE(tiled);
      Arena stage;
      tiled ? stage.addMap({"####"}, {-30, 100}) : stage.addFloor();
      Node& body = stage.add({0, 20}, Body{}, shape);
      stage.run(120);
      CHECK(at(body).y == Within{96.05, 0.05});
      CHECK(stage.read<Body>(body).velocity == Vec2{});
    }
  }
}

TEST_CASE("a stack of ten boxes stands, within a pixel of their height") {
  Arena stage;
  stage.addFloor();
  Node* top = nullptr;
  for (int i = 0; i < 10; ++i) top = &stage.add({0, 92.0 - 16 * i}, Body{}, box16);
  stage.run(300);
  CHECK(at(*top).y == Within{92 - 16 * 9 + 0.5, 0.5});
  CHECK(at(*top).x == Within{0, 0.5});
}

TEST_CASE("a frictionless box slides 500 px in 5 s and never hops, over tiles or over separate blocks") {
  for (const bool tiled : {true, false}) {
    CAPTURE(tiled);
    Arena stage;
    if (tiled) stage.addMap({"########################################"}, {0, 100});
    for (int i = 0; i < 40 && !tiled; ++i) stage.addBlock({16.0 * i, 100, 16, 16});
    Node& box = stage.add({20, 92}, Body{.velocity = {100, 0}}, Collider{.size = {16, 16}, .friction = 0});
    stage.run(300, [&] { REQUIRE(at(box).y == Within{92, 0.1}); });
    CHECK(at(box).x == Within{520, 0.1});
    if (tiled) CHECK(stage.contacts.size() == 2);
  }
}

TEST_CASE("a body keeps 6,000 px/s and 200 rad/s at any tick rate, and a thin wall stops it") {
  for (const int rate : {5, 30, 60, 240}) {
    CAPTURE(rate);
    Arena stage({0, 0}, rate);
    Node& free = stage.add({0, -500}, Body{.velocity = {6000, 0}, .angularVelocity = 200}, circle16);
    Node& walled = stage.add({0, 0}, Body{.velocity = {6000, 0}}, box16);
    stage.addBlock({3000, -50, 1, 100});
    Node& tiled = stage.add({0, 508}, Body{.velocity = {6000, 0}}, circle16);
    stage.addMap({"#"}, {3000, 500});
    Node& striker = stage.add({0, 1000}, Body{.velocity = {6000, 0}}, circle16);
    Node& struck = stage.add({3050, 1000}, Body{}, circle16);
    stage.run(rate);
    CHECK(at(free).x == Within{6000, 0.1});
    CHECK(transformOf(free).rotation == Within{200, 0.01});
    CHECK(at(walled).x == Within{2992, 0.2});
    CHECK(at(tiled).x == Within{2992, 0.2});
    CHECK(stage.read<Body>(struck).velocity.x == Within{3000, 1});
    CHECK(stage.firstContact(striker, struck).impulse == Within{pi * 64 * 3000, 500});
  }
}

TEST_CASE("a body with no collider falls, by its share of the gravity of the moment") {
  Arena stage({0, 600});
  Node& body = stage.add({0, 0}, Body{.gravityScale = 2});
  stage.run(30);
  CHECK(stage.read<Body>(body).velocity.y == Within{600, 0.01});
  stage.edit<Scene>(*stage.layer.parent).gravity = {100, 0};
  stage.run(30);
  CHECK(stage.read<Body>(body).velocity.x == Within{100, 0.01});
}

TEST_CASE("a sleeping body wakes when gravity changes or its floor goes") {
  for (const int change : {0, 1, 2, 3}) {
    CAPTURE(change);
    Arena stage;
    Node& floor = stage.addFloor();
    Node& box = stage.add({0, 92}, Body{}, box16);
    stage.run(90);
    if (change == 0) stage.edit<Scene>(*stage.layer.parent).gravity = {0, -900};
    if (change == 1) stage.world.destroy(floor);
    if (change == 2) stage.edit<Transform>(floor).position.y += 1000;
    if (change == 3) stage.edit<Collider>(floor).ignores = Value::array({"default"});
    stage.run(30);
    CHECK(std::abs(at(box).y - 92) > 100);
    CHECK(stage.heard(box, floor) == "+-");
  }
}

TEST_CASE("a sleeping body is not written to") {
  Arena stage;
  stage.addFloor();
  stage.add({0, 80}, Body{}, box16);
  stage.run(120);
  int changes = 0;
  const auto count = [&] {
    for (const auto& pool : stage.world.pools())
      pool->forEachChanged(Watcher::tooling, [&](Row&) { ++changes; });
  };
  count();
  changes = 0;
  stage.run(10);
  count();
  CHECK(changes == 0);
}

TEST_CASE("damping, restitution and friction have their textbook effects") {
  Arena stage;
  stage.addFloor();
  Node& damped = stage.add({0, -500}, Body{.velocity = {100, 0}, .gravityScale = 0, .damping = 1});
  Node& sliding = stage.add({0, 92}, Body{.velocity = {180, 0}}, box16);
  Collider bouncy = circle16;
  bouncy.restitution = 0.5;
  Node& ball = stage.add({-100, 50}, Body{.velocity = {0, 100}, .gravityScale = 0}, bouncy);
  stage.run(60);
  CHECK(stage.read<Body>(damped).velocity.x == Within{100 / std::numbers::e, 0.5});
  CHECK(at(sliding).x == Within{180.0 * 180 / (2 * 0.4 * 900), 2});
  CHECK(stage.read<Body>(ball).velocity.y == Within{-50, 0.01});
}

TEST_CASE("a concave polygon holds a ball in its hollow, whether it is static or dynamic") {
  const Collider cup =
      polygon({{-30, -30}, {-20, -30}, {-20, -10}, {20, -10}, {20, -30}, {30, -30}, {30, 0}, {-30, 0}});
  for (const BodyType type : {BodyType::fixed, BodyType::dynamic}) {
    Arena stage;
    stage.addFloor();
    stage.add({0, 100}, Body{.type = type}, cup);
    Node& ball = stage.add({0, 40}, Body{}, circle16);
    stage.run(120);
    CHECK(at(ball).y == Within{82, 0.3});
  }
}

TEST_CASE("a polygon of 24 corners, given counter-clockwise, rests on a side") {
  Collider wheel{.shape = ColliderShape::polygon};
  for (int i = 0; i < 24; ++i) wheel.points.push(rotated({20, 0}, -(i + 0.5) * pi / 12));
  Arena stage;
  stage.addMap({"######"}, {-40, 100});
  Node& body = stage.add({0, 70}, Body{}, wheel);
  stage.run(120);
  CHECK(at(body).y == Within{100 - 20 * std::cos(pi / 24), 0.3});
}

TEST_CASE("a chain is solid from both sides, and can itself fall") {
  Arena stage;
  const Collider line{.shape = ColliderShape::chain, .points = pointList({{100, 0}, {0, 0}, {-100, 0}})};
  stage.add({0, 100}, line);
  Node& above = stage.add({0, 50}, Body{}, box16);
  Node& below = stage.add({0, 150}, Body{.gravityScale = -1}, circle16);
  stage.addMap({"################"}, {400, 100});
  Node& stick = stage.add({520, 50}, Body{}, line);
  stage.run(120);
  CHECK(at(above).y == Within{92, 0.1});
  CHECK(at(below).y == Within{108, 0.1});
  CHECK(at(stick).y == Within{100, 0.2});
}

TEST_CASE("a body passes up through a one-way platform and lands on it") {
  for (const bool tiled : {false, true}) {
    Arena stage;
    Node& ledge = tiled ? stage.addMap({"----"}, {-30, 60})
                        : stage.add({0, 62}, Collider{.size = {60, 4}, .oneWay = true});
    Node& box = stage.add({0, 92}, Body{.velocity = {0, -350}}, box16);
    stage.run(20);
    CHECK(stage.heard(box, ledge).empty());
    stage.run(100);
    CHECK(at(box).y == Within{52, 0.1});
    CHECK(stage.heard(box, ledge) == "+");
  }
}

TEST_CASE("a platform that a script moves carries a crate, and stops when the script does") {
  Arena stage;
  Node& platform = stage.add({0, 104}, Collider{.size = {100, 8}, .friction = 5});
  Node& crate = stage.add({0, 92}, Body{}, box16);
  stage.run(60);
  stage.run(120, [&] { stage.edit<Transform>(platform).position += {1, -0.25}; });
  stage.run(60);
  CHECK(at(platform) == Vec2{120, 74});
  CHECK(at(crate).x == Within{120, 3});
  CHECK(at(crate).y == Within{62, 0.1});
}

TEST_CASE("bodies meet only if each accepts the other's collision layer") {
  Arena stage;
  stage.add({0, 110}, Collider{.size = {500, 20}, .layer = "ground", .ignores = Value::array({"ghost"})});
  Node& plain = stage.add({0, 92}, Body{}, box16);
  Node& ghost = stage.add({30, 92}, Character{}, Collider{.layer = "ghost"});
  Node& choosy = stage.add({60, 92}, Body{}, Collider{.collidesWith = Value::array({"wall"})});
  Node& willing = stage.add({90, 92}, Body{}, Collider{.collidesWith = Value::array({"wall", "ground"})});
  stage.run(30);
  CHECK(at(plain).y < 93);
  CHECK(at(ghost).y > 200);
  CHECK(at(choosy).y > 200);
  CHECK(at(willing).y < 93);
}
