#include "core/scene/shape.h"
#include "core/scene/sprite.h"
#include "modules/physics/stage.h"

using namespace orrery;

namespace {

/// Where a small character that is dropped at `x` comes to stand.
double surfaceAt(Arena& stage, double x) {
  Node& probe = stage.add({x, -100}, Character{}, Collider{.size = {2, 2}});
  stage.run(60);
  const double y = at(probe).y + 1;
  stage.world.destroy(probe);
  return y;
}

}  // namespace

TEST_CASE("a collider with no size takes its Sprite's, else its Shape's, else 16 px, and follows them") {
  Arena stage;
  const AssetId image = stage.assets.paths.intern("late.png");
  Node& entity = stage.add({0, 100}, Collider{});
  CHECK(surfaceAt(stage, 0) == 92);
  stage.world.add(entity, Shape{.kind = ShapeKind::circle, .radius = 30});
  CHECK(surfaceAt(stage, 0) == 70);
  stage.world.add(entity, Sprite{.image = image});
  stage.run(1);
  stage.assets.set(image, std::make_shared<Image>(image, Vec2{10, 80}));
  CHECK(surfaceAt(stage, 0) == 60);
  stage.edit<Sprite>(entity).origin = {0.5, 1};
  CHECK(surfaceAt(stage, 0) == 20);
  stage.world.remove(*stage.world.row<Sprite>(entity));
  CHECK(surfaceAt(stage, 0) == 70);
}

TEST_CASE("a collider follows its ancestors' moves, turns, scales and mirroring") {
  Arena stage;
  Node& parent = stage.add({0, 100});
  stage.addTo(stage.addTo(parent, {20, 0}), {0, 0}, Collider{.size = {10, 4}, .offset = {10, 0}});
  CHECK(surfaceAt(stage, 30) == 98);
  stage.edit<Transform>(parent).scale = {-2, 3};
  CHECK(surfaceAt(stage, -69) == 94);
  CHECK(surfaceAt(stage, 30) > 300);
  stage.edit<Transform>(parent) = {.position = {50, 100}, .rotation = pi / 2};
  CHECK(surfaceAt(stage, 50) == 125);
}

TEST_CASE("a collider joins a Body that appears above it, and is static again when that goes") {
  Arena stage;
  Node& parent = stage.add({0, 0});
  Node& child = stage.addTo(parent, {0, 20}, box16);
  Node& floor = stage.addFloor();
  stage.run(5);
  stage.world.add(parent, Body{});
  stage.run(90);
  CHECK(at(child).y == Within{92, 0.1});
  CHECK(stage.heard(floor, parent) == "+");
  REQUIRE(moveEntity(stage.world, child, stage.layer));
  stage.run(30);
  CHECK(at(parent).y > 150);
  CHECK(at(child).y == Within{92, 0.1});
  CHECK(stage.heard(floor, parent) == "+-");
}

TEST_CASE("a body under a scaled and turned parent moves in the scene, and a body under a body by itself") {
  Arena stage({0, 0});
  Node& parent = stage.add({10, 10}, Body{.velocity = {0, 60}, .angularVelocity = 1});
  stage.edit<Transform>(parent).scale = {-2, 2};
  Node& child = stage.addTo(parent, {5, 0}, Body{.velocity = {30, 0}});
  Node& resting = stage.addTo(parent, {0, 50}, Body{});
  stage.run(60);
  CHECK(length(at(child) - Vec2{30, 10}) < 0.01);
  CHECK(length(at(resting) - Vec2{10, 110}) < 0.01);
  stage.edit<Transform>(parent).position.x += 100;
  stage.run(1);
  CHECK(length(at(resting) - Vec2{110, 110}) < 0.01);
}

TEST_CASE("scenes have separate physics, which stands still while they are inactive and goes with them") {
  Arena stage;
  stage.addFloor();
  Node& elsewhere = stage.addScene({0, 600});
  Node& body = stage.addTo(elsewhere, {0, 80}, Body{}, box16);
  stage.run(30);
  stage.world.setActive(*elsewhere.parent, false);
  stage.run(30);
  CHECK(stage.read<Body>(body).velocity.y == Within{300, 0.01});
  stage.world.setActive(*elsewhere.parent, true);
  stage.run(1);
  REQUIRE(moveEntity(stage.world, body, stage.layer));
  stage.world.destroy(*elsewhere.parent);
  stage.run(1);
  CHECK(stage.read<Body>(body).velocity.y == Within{325, 0.01});
}

TEST_CASE("a body's type can change as it goes") {
  Arena stage;
  Node& body = stage.add({0, 0}, Body{.type = BodyType::fixed, .velocity = {60, 0}}, box16);
  stage.addFloor();
  stage.run(10);
  CHECK(at(body) == Vec2{0, 0});
  stage.edit<Body>(body).type = BodyType::kinematic;
  stage.run(10);
  CHECK(at(body).x == exactly(10));
  stage.edit<Body>(body).type = BodyType::dynamic;
  stage.run(120);
  CHECK(at(body).y == Within{92, 0.1});
}

TEST_CASE("physics components on a system are ignored") {
  Arena stage;
  Node& system = stage.world.create(NodeKind::system, nullptr);
  stage.world.add(system, Body{});
  stage.world.add(system, Collider{});
  stage.world.add(system, Character{});
  stage.run(2);
  CHECK(stage.read<Body>(system).velocity == Vec2{});
  CHECK(stage.read<Character>(system).velocity == Vec2{});
}

TEST_CASE("points that make no polygon are refused, with the reason") {
  const auto faultOf = [](std::initializer_list<Vec2> points) {
    const Status status = Collider{.shape = ColliderShape::polygon, .points = pointList(points)}.validate();
    return status ? "" : status.error().text;
  };
  CHECK(faultOf({{0, 0}, {1, 1}}).ends_with("for a polygon, not 2."));
  CHECK(faultOf({{0, 0}, {1, 1}, {2, 2}}).ends_with("they lie on a line."));
  CHECK(faultOf({{0, 0}, {9, 9}, {9, 0}, {0, 5}}).ends_with("the edges from points 0 and 2 do."));
  CHECK(faultOf({{0, 0}, {5, 0}, {5, 0}, {9, 0}, {9, 9}, {0, 0}}).empty());
}

TEST_CASE("what goes wrong in mid-run is reported once, and works again when it is mended") {
  Arena stage;
  stage.addFloor();
  Node& body = stage.add({0, 92}, Body{.gravityScale = 0}, Collider{.shape = ColliderShape::polygon});
  stage.run(3, [&] { stage.edit<Transform>(body).scale.x += 0.1; });
  CHECK(stage.world.problems.size() == 1);
  stage.run(3, [&] { stage.edit<Transform>(body).position.x = 1e300; });
  CHECK(stage.world.problems.size() == 2);
  stage.edit<Transform>(body) = {.position = {0, 50}, .scale = {0, 0}};
  stage.edit<Collider>(body) = box16;
  stage.run(3);
  stage.edit<Transform>(body).scale = {1, 1};
  stage.edit<Body>(body).gravityScale = 1;
  stage.run(90);
  CHECK(at(body).y == Within{92, 0.1});
  CHECK(stage.world.problems.size() == 2);
}
