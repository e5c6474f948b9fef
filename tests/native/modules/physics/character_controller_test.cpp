#include "core/scene/sprite.h"
#include "modules/physics/stage.h"

using namespace orrery;

namespace {

/// Runs a test for each shape of character, all 16 px high.
void forEachShape(const std::function<void(const Collider&)>& test) {
  for (const Collider* shape : {&box16, &circle16, &capsule16}) {
    CAPTURE(static_cast<int>(shape->shape));
    test(*shape);
  }
}

/// Gives the number of ticks after which it was not grounded.
int walk(Arena& stage, Node& hero, double speed, int ticks) {
  int airborne = 0;
  for (int i = 0; i < ticks; ++i) {
    stage.edit<Character>(hero).velocity.x = speed;
    stage.run(1);
    if (!stage.read<Character>(hero).grounded) ++airborne;
  }
  return airborne;
}

}  // namespace

TEST_CASE("a character lands exactly on the floor and walks exactly velocity times time") {
  forEachShape([](const Collider& shape) {
    Arena stage;
    Node& floor = stage.addFloor();
    Node& hero = stage.add({0, 40}, Character{}, shape);
    stage.run(60);
    CHECK(at(hero).y == 92);
    CHECK(stage.read<Character>(hero).ground == floor.id);
    CHECK(walk(stage, hero, 100, 300) == 0);
    CHECK(at(hero).x == exactly(500));
    CHECK(at(hero).y == 92);
    CHECK(stage.heard(hero, floor) == "+");
    CHECK(stage.firstContact(hero, floor).normal == Vec2{0, 1});
    CHECK(stage.firstContact(floor, hero).normal == Vec2{0, -1});
    CHECK(stage.firstContact(hero, floor).point == Vec2{0, 100});
  });
}

TEST_CASE("a character needs no Collider, and a Body beside it changes nothing") {
  Arena stage;
  stage.addFloor();
  Node& bare = stage.add({0, 0}, Character{}, Sprite{.size = {10, 30}});
  Node& bodied = stage.add({50, 0}, Body{}, Character{}, box16);
  stage.run(60);
  CHECK(at(bare) == Vec2{0, 85});
  CHECK(at(bodied) == Vec2{50, 92});
}

TEST_CASE("walking across ten tiles is one start, and no end until leaving the floor") {
  forEachShape([](const Collider& shape) {
    Arena stage;
    Node& map = stage.addMap({"############"}, {0, 100});
    Node& hero = stage.add({8, 92}, Character{}, shape);
    CHECK(walk(stage, hero, 120, 80) == 0);
    CHECK(at(hero) == Vec2{168, 92});
    CHECK(stage.heard(hero, map) == "+");
    walk(stage, hero, 120, 40);
    CHECK(stage.heard(hero, map) == "+-");
  });
}

TEST_CASE("a jump is as high at any tick rate, and is not grounded from its first tick") {
  for (const double rate : {30.0, 60.0, 240.0}) {
    Arena stage({0, 900}, rate);
    stage.addFloor();
    Node& hero = stage.add({0, 92}, Character{}, box16);
    stage.run(1);
    stage.edit<Character>(hero).velocity.y = -300;
    stage.run(1);
    CHECK_FALSE(stage.read<Character>(hero).grounded);
    stage.run(static_cast<int>(rate / 3) - 1);
    CHECK(at(hero).y == exactly(92 - 300.0 * 300 / (2 * 900)));
  }
}

TEST_CASE("a character falls freely while it presses on a wall of tiles") {
  forEachShape([](const Collider& shape) {
    Arena stage;
    stage.addMap({"#", "#", "#", "#", "#", "#", "#", "#", "#", "#"}, {10, 0});
    Node& hero = stage.add({0, 10}, Character{}, shape);
    walk(stage, hero, 200, 30);
    CHECK(at(hero).x == exactly(&shape == &capsule16 ? 5 : 2));
    CHECK(at(hero).y == exactly(10 + 900 * 0.25 / 2));
    CHECK(stage.read<Character>(hero).onWall);
  });
}

TEST_CASE("a ceiling ends a jump") {
  Arena stage;
  stage.addFloor();
  Node& ceiling = stage.addBlock({-50, 60, 100, 16});
  Node& hero = stage.add({0, 92}, Character{.velocity = {0, -300}}, box16);
  stage.run(2);
  CHECK(at(hero).y == 84);
  CHECK(stage.read<Character>(hero).onCeiling);
  CHECK(stage.read<Character>(hero).velocity.y == 0);
  CHECK(stage.firstContact(hero, ceiling).normal == Vec2{0, -1});
}

TEST_CASE("a character keeps its pace and its footing over a hill, and stands still on a slope") {
  forEachShape([](const Collider& shape) {
    Arena stage;
    stage.addMap({R"(     /##\      )", R"(    /####\     )", "###############"}, {0, 68});
    Node& hero = stage.add({20, 92}, Character{}, shape);
    CHECK(walk(stage, hero, 120, 28) == 0);
    const Vec2 onSlope = at(hero);
    CHECK(onSlope.y < 85);
    CHECK(walk(stage, hero, 0, 30) == 0);
    CHECK(length(at(hero) - onSlope) < 1e-6);
    CHECK(walk(stage, hero, 120, 18) == 0);
    CHECK(at(hero).y == exactly(60));
    CHECK(walk(stage, hero, 120, 54) == 0);
    CHECK(at(hero).x == exactly(220));
    CHECK(at(hero).y == exactly(92));
  });
}

TEST_CASE("a character cannot climb a steep slope, and slides down it") {
  forEachShape([](const Collider& shape) {
    Arena stage;
    stage.addFloor();
    stage.add({50, 100},
              Collider{.shape = ColliderShape::polygon, .points = pointList({{0, 0}, {50, -100}, {50, 0}})});
    Node& hero = stage.add({75, 0}, Character{}, shape);
    walk(stage, hero, 0, 90);
    CHECK(at(hero).y == exactly(92));
    CHECK(walk(stage, hero, 100, 120) == 0);
    CHECK(at(hero).y == exactly(92));
    CHECK(at(hero).x < 50);
  });
}

TEST_CASE("a character walks up and down low steps, even slowly, but not up a high one") {
  forEachShape([](const Collider& shape) {
    for (const int speed : {15, 120}) {
      Arena stage;
      stage.addFloor();
      stage.addBlock({20, 96, 20, 4});
      stage.addBlock({70, 95, 20, 5});
      Node& hero = stage.add({0, 92}, Character{}, shape);
      CHECK(walk(stage, hero, speed, 1800 / speed) == 0);
      CHECK(at(hero).x == Within{30, 0.01});
      CHECK(at(hero).y == exactly(88));
      CHECK(walk(stage, hero, speed, 3600 / speed) == 0);
      CHECK(at(hero).x == Within{64, 2});
      CHECK(at(hero).y == exactly(92));
    }
  });
}

TEST_CASE("a character jumps up through a one-way platform, stands on it, and drops when nudged into it") {
  forEachShape([](const Collider& shape) {
    for (const bool tiled : {false, true}) {
      Arena stage;
      stage.addFloor();
      Node& ledge = tiled ? stage.addMap({"----"}, {-30, 60})
                          : stage.add({0, 62}, Collider{.size = {60, 4}, .oneWay = true});
      Node& hero = stage.add({0, 92}, Character{.velocity = {0, -320}}, shape);
      stage.run(20);
      CHECK(stage.heard(hero, ledge).empty());
      stage.run(40);
      CHECK(at(hero).y == 52);
      stage.edit<Transform>(hero).position.y += 1;
      stage.run(60);
      CHECK(at(hero).y == 92);
      CHECK(stage.heard(hero, ledge) == "+-");
    }
  });
}

TEST_CASE("a platform carries a character, however it is moved") {
  for (const Vec2 velocity : {Vec2{60, 0}, Vec2{30, -120}, Vec2{-30, 400}}) {
    for (const int way : {0, 1, 2}) {
      CAPTURE(way);
      Arena stage;
      Node& platform = stage.add({0, 104}, Collider{.size = {48, 8}, .oneWay = way == 1});
      Node& hero = stage.add({0, 92}, Character{}, box16);
      stage.run(2);
      if (way == 0) stage.world.add(platform, Body{.type = BodyType::kinematic, .velocity = velocity});
      if (way == 1) stage.world.add(platform, Motion{.velocity = velocity});
      stage.run(60, [&] {
        if (way == 2) stage.edit<Transform>(platform).position += velocity / 60;
        REQUIRE(stage.read<Character>(hero).grounded);
      });
      CHECK(at(hero).x == exactly(velocity.x));
      CHECK(at(hero).y == exactly(92 + velocity.y));
      CHECK(stage.heard(hero, platform) == "+");
    }
  }
}

TEST_CASE("a rising one-way platform catches a falling character, and a moving wall pushes one") {
  Arena stage;
  stage.addFloor();
  stage.add({0, 90}, Collider{.size = {48, 2}, .oneWay = true}, Motion{.velocity = {0, -300}});
  Node& faller = stage.add({0, 0}, Character{}, box16);
  stage.add({200, 80}, Collider{.size = {10, 40}}, Motion{.velocity = {60, 0}});
  Node& pushed = stage.add({220, 92}, Character{}, box16);
  stage.run(60);
  CHECK(at(faller).y == exactly(90 - 300 - 1 - 8));
  CHECK(at(pushed).x == exactly(260 + 5 + 8));
  CHECK(at(pushed).y == 92);
}

TEST_CASE("a character pushes a crate like itself, but not a far heavier one, and can stand on either") {
  for (const double density : {1.0, 200.0}) {
    Arena stage;
    stage.addFloor();
    Node& crate = stage.add({30, 92}, Body{}, Collider{.size = {16, 16}, .density = density});
    Node& hero = stage.add({14, 92}, Character{}, box16);
    CHECK(walk(stage, hero, 100, 120) == 0);
    CHECK(at(crate).x == (density == 1 ? Within{215, 15} : Within{30, 0.5}));
    CHECK(at(hero).x == Within{at(crate).x - 16, 0.2});
    CHECK(transformOf(crate).rotation == Within{0, 0.01});
    CHECK(stage.heard(hero, crate) == "+");

    walk(stage, hero, 0, 60);
    const double x = at(crate).x;
    stage.edit<Transform>(hero).position = {x + 5, 70};
    stage.run(20);
    CHECK(walk(stage, hero, 0, 200) == 0);
    CHECK(at(hero).x == Within{x + 5, 0.2});
    CHECK(at(hero).y == Within{76, 0.2});
  }
}

TEST_CASE("a stomp and a bump have different normals") {
  Arena stage;
  stage.addFloor();
  Node& enemy = stage.add({0, 92}, Character{}, box16);
  Node& stomper = stage.add({5, 40}, Character{}, capsule16);
  Node& bumper = stage.add({-40, 92}, Character{}, capsule16);
  walk(stage, bumper, 100, 40);
  CHECK(stage.firstContact(stomper, enemy).normal == Vec2{0, 1});
  CHECK(stage.firstContact(bumper, enemy).normal == Vec2{1, 0});
  CHECK(at(enemy) == Vec2{0, 92});
}

TEST_CASE("without gravity a character slides along walls and stops in a corner") {
  forEachShape([](const Collider& shape) {
    Arena stage({0, 0});
    stage.addMap({"##########", "         #", "         #"});
    Node& hero = stage.add({10, 30}, Character{}, shape);
    const auto steer = [&] { stage.edit<Character>(hero).velocity = {90, -90}; };
    stage.run(60, steer);
    CHECK(at(hero).x == exactly(100));
    CHECK(at(hero).y == exactly(24));
    CHECK_FALSE(stage.read<Character>(hero).grounded);
    stage.run(60, steer);
    CHECK(at(hero).x == exactly(&shape == &capsule16 ? 139 : 136));
    CHECK(at(hero).y == exactly(24));
  });
}

TEST_CASE("a character that starts in the floor comes straight up, and a fast one does not go through") {
  Arena stage;
  stage.addMap({"########", "########"}, {0, 100});
  Node& sunk = stage.add({32, 100}, Character{}, Collider{.size = {12, 16}});
  Node& fast = stage.add({80, -500}, Character{.velocity = {0, 20000}}, circle16);
  stage.run(3);
  CHECK(at(sunk) == Vec2{32, 92});
  CHECK(at(fast) == Vec2{80, 92});
}

TEST_CASE("a character walks on the ceiling when gravity is turned over") {
  Arena stage({0, -900});
  stage.addFloor();
  Node& hero = stage.add({0, 150}, Character{}, box16);
  stage.run(30);
  CHECK(walk(stage, hero, 60, 60) == 0);
  CHECK(at(hero) == Vec2{60, 128});
}
