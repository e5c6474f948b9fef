#include "modules/physics/stage.h"

using namespace orrery;

TEST_CASE("a pendulum on a revolute joint keeps its pivot and swings with the textbook period") {
  Arena stage;
  const Vec2 start = rotated({0, 225}, 0.1);
  Node& bob = stage.add(start, Body{}, circle16, Joint{.anchor = -start});
  // Half of 2π √(225 / 900) seconds.
  stage.run(94, [&] { REQUIRE(length(at(bob)) == Within{225, 0.2}); });
  CHECK(at(bob).x == Within{-start.x, 0.3});
}

TEST_CASE("a motor turns its own body clockwise, follows its speed, and stops at a limit") {
  Arena stage;
  Node& arm = stage.add(
      {50, 0}, Body{}, Collider{.size = {100, 4}},
      Joint{.anchor = {-50, 0}, .lower = -1, .upper = 2, .motorSpeed = 1, .limited = true, .motor = true});
  stage.run(60);
  CHECK(transformOf(arm).rotation == Within{1, 0.02});
  stage.edit<Joint>(arm).motorSpeed = -2;
  stage.run(30);
  CHECK(transformOf(arm).rotation == Within{0, 0.02});
  stage.run(120);
  CHECK(transformOf(arm).rotation == Within{-1, 0.04});
}

TEST_CASE("a distance joint is a rod, a rope or a spring") {
  Arena stage;
  Node& rod = stage.add({0, -50}, Body{}, Joint{.type = JointType::distance});
  Node& rope = stage.add({0, -50}, Body{}, Joint{.type = JointType::distance, .length = 80, .rope = true});
  Node& spring = stage.add({0, 50}, Body{}, Joint{.type = JointType::distance, .frequency = 1});
  stage.run(300);
  CHECK(at(rod).y == Within{-50, 0.1});
  CHECK(at(rope).y == Within{80, 0.1});
  CHECK(at(spring).y == Within{50 + 900 / (4 * pi * pi), 0.2});
}

TEST_CASE("a prismatic joint slides along its entity's axis to its limit") {
  Arena stage;
  Node& slider = stage.add({10, 0}, Body{}, box16,
                           Joint{.type = JointType::prismatic, .axis = {3, 0}, .upper = 50, .limited = true});
  stage.edit<Transform>(slider).rotation = std::atan2(4, 3);
  stage.run(120);
  CHECK(length(at(slider) - Vec2{40, 40}) < 0.2);
  CHECK(transformOf(slider).rotation == Within{std::atan2(4, 3), 0.001});
}

TEST_CASE("a weld carries a body round with another, until that one is destroyed") {
  Arena stage;
  Node& hub = stage.add({0, 0}, Body{.type = BodyType::kinematic, .angularVelocity = pi / 2}, box16);
  Node& load = stage.add({12, 0}, Body{}, box16, Joint{.type = JointType::weld, .other = hub.id});
  stage.run(60);
  CHECK(length(at(load) - Vec2{0, 12}) < 0.2);
  CHECK(stage.contacts.empty());
  stage.world.destroy(hub);
  stage.run(60);
  CHECK(at(load).y > 400);
  CHECK(stage.world.problems.empty());
}

TEST_CASE("a car on wheel joints drives at its wheels' rim speed") {
  Arena stage;
  stage.addFloor();
  Node& car = stage.add({0, 80}, Body{}, Collider{.size = {60, 10}});
  for (const double x : {-20.0, 20.0}) {
    stage.add({x, 92}, Body{}, circle16,
              Joint{.type = JointType::wheel, .other = car.id, .motorSpeed = 10, .motor = true});
  }
  stage.run(180);
  CHECK(stage.read<Body>(car).velocity.x == Within{80, 1.5});
  CHECK(at(car).y == Within{80.5, 0.5});
}

TEST_CASE("a mouse joint wakes a body and pulls it to a moving target; removing it lets go") {
  Arena stage;
  stage.addFloor();
  Node& box = stage.add({0, 92}, Body{}, box16);
  stage.run(90);
  stage.world.add(box, Joint{.type = JointType::mouse, .target = {0, 50}});
  stage.run(120);
  stage.edit<Joint>(box).target = {100, 0};
  stage.run(120);
  CHECK(length(at(box) - Vec2{100, 900 / (100 * pi * pi)}) < 0.1);
  stage.world.remove(*stage.world.row<Joint>(box));
  stage.run(120);
  CHECK(at(box).y == Within{92, 0.1});
}

TEST_CASE("a body has several joints through its children") {
  Arena stage;
  Node& plank = stage.add({0, 50}, Body{}, Collider{.size = {100, 4}});
  for (const double x : {-50.0, 50.0})
    stage.addTo(plank, {x, 0}, Joint{.type = JointType::distance, .target = {x, 0}});
  stage.run(120);
  CHECK(length(at(plank) - Vec2{0, 50}) < 0.1);
  CHECK(transformOf(plank).rotation == Within{0, 0.001});
}

TEST_CASE("a joint that cannot work is reported once") {
  Arena stage;
  Node& body = stage.add({0, 0}, Body{});
  stage.addTo(body, {}, Joint{.other = body.id});
  stage.add({}, Joint{.other = body.id});
  stage.add({}, Body{}, Joint{.lower = 1, .limited = true});
  stage.run(5);
  REQUIRE(stage.world.problems.size() == 3);
  CHECK(stage.world.problems[0].text.ends_with("must belong to another body."));
  CHECK(stage.world.problems[1].text.ends_with("needs a Body on it or above it."));
  CHECK(stage.world.problems[2].text.ends_with("at most Joint.upper, 0, not 1."));
}
