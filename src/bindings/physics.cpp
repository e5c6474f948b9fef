#include "bindings/session.h"

namespace orrery::bindings {
namespace {

/// web/runtime has checked the options.
QueryFilter filterFrom(const std::string& json) {
  const Value options = fromJavaScript(json);
  return {options["layers"], options["sensors"].boolean(), world().find(options["ignore"].referenced())};
}

void applyImpulse(uint32_t entity, double x, double y, double angular, bool hasPoint, double pointX,
                  double pointY, bool isForce) {
  succeeded(engine().physics.applyImpulse(nodeOf(entity), {x, y},
                                          hasPoint ? std::optional(Vec2{pointX, pointY}) : std::nullopt,
                                          angular, isForce));
}

double massOf(uint32_t entity) { return engine().physics.massOf(nodeOf(entity)); }

/// The address of a RayHit's members as doubles, or 0.
uintptr_t raycast(uint32_t scene, double x, double y, double toX, double toY, const std::string& options) {
  static std::array<double, 7> found;
  const auto hit = engine().physics.raycast(nodeOf(scene), {x, y}, {toX, toY}, filterFrom(options));
  if (!hit) return 0;
  found = {static_cast<double>(addressOf(hit->entity)),
           static_cast<double>(addressOf(hit->collider)),
           hit->point.x,
           hit->point.y,
           hit->normal.x,
           hit->normal.y,
           hit->distance};
  return addressOf(static_cast<const void*>(found.data()));
}

/// A list of addresses that ends with a 0.
uintptr_t queryArea(uint32_t scene, double x, double y, double width, double height, double radius,
                    const std::string& options) {
  static std::vector<Node*> found;
  found = engine().physics.queryArea(nodeOf(scene), {x, y, width, height}, radius, filterFrom(options));
  found.push_back(nullptr);
  return addressOf(static_cast<const void*>(found.data()));
}

/// Doubles: for each shape the number of points, its kind, its radius and the points; then a 0.
uintptr_t debugShapes(uint32_t scene, double x, double y, double width, double height) {
  static std::vector<double> numbers;
  numbers.clear();
  for (const DebugShape& shape : engine().physics.debugShapes(nodeOf(scene), {x, y, width, height})) {
    for (const double each :
         {static_cast<double>(shape.points.size()), static_cast<double>(shape.kind), shape.radius})
      numbers.push_back(each);
    for (const Vec2 point : shape.points) {
      numbers.push_back(point.x);
      numbers.push_back(point.y);
    }
  }
  numbers.push_back(0);
  return addressOf(numbers.data());
}

void catchUpPhysics() { engine().physics.catchUp(); }

}  // namespace

EMSCRIPTEN_BINDINGS(physics) {
  emscripten::function("catchUpPhysics", &catchUpPhysics);
  emscripten::function("applyImpulse", &applyImpulse);
  emscripten::function("massOf", &massOf);
  emscripten::function("raycast", &raycast);
  emscripten::function("queryArea", &queryArea);
  emscripten::function("debugShapes", &debugShapes);
}

}  // namespace orrery::bindings
