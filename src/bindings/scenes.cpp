#include "bindings/session.h"
#include "engine/spawning.h"
#include "particles/emitter.h"
#include "scene/camera.h"

namespace orrery::bindings {
namespace {

Result<Node*> makeScene(const std::string& name, const Value& options) {
  Record settings(world().type<Scene>());
  ORRERY_TRY(settings.setAll(options, {}, world().schema.assetPaths));
  ScenePlan plan{.settings = settings.as<Scene>()};
  ORRERY_TRY(addStatics(engine(), plan));
  return addScene(engine(), std::move(plan), name.empty() ? freeSceneName(world(), "scene") : name);
}

uintptr_t createScene(const std::string& name, const std::string& options) {
  return nodeOrFailure(makeScene(name, fromJavaScript(options)));
}

uintptr_t createLayerIn(uint32_t scene, const std::string& name, const std::string& options) {
  return nodeOrFailure(
      createLayer(world(), nodeOf(scene), name, fromJavaScript(options), engine().settings.size));
}

uintptr_t createCameraIn(uint32_t scene, const std::string& options) {
  auto camera = createCamera(world(), nodeOf(scene), fromJavaScript(options), engine().settings.size);
  // The scene on the default screen may have been left without one.
  if (!engine().schedule.isTicking()) engine().screens.reconcile();
  return nodeOrFailure(std::move(camera));
}

void settle(uint32_t camera) { settleCamera(world(), engine().placements, nodeOf(camera)); }
void confine(uint32_t camera) { confineCamera(world(), nodeOf(camera)); }
void teleportEntity(uint32_t entity) {
  teleport(world(), engine().placements, nodeOf(entity));
  teleportEmitters(world(), nodeOf(entity));
}

uintptr_t createScreen(const std::string& name, const std::string& sections) {
  return nodeOrFailure(engine().screens.create(name, fromJavaScript(sections)));
}

uintptr_t currentScreen() { return addressOf(&engine().screens.current()); }
uintptr_t currentScene() { return addressOf(engine().screens.currentScene()); }

void finishSetup() {
  if (succeeded(engine().definitions.checkComplete())) engine().screens.commit();
}

}  // namespace

EMSCRIPTEN_BINDINGS(scenes) {
  emscripten::function("createScene", &createScene);
  emscripten::function("createLayer", &createLayerIn);
  emscripten::function("createCamera", &createCameraIn);
  emscripten::function("settleCamera", &settle);
  emscripten::function("confineCamera", &confine);
  emscripten::function("teleport", &teleportEntity);
  emscripten::function("createScreen", &createScreen);
  emscripten::function("currentScreen", &currentScreen);
  emscripten::function("currentScene", &currentScene);
  emscripten::function("finishSetup", &finishSetup);
}

}  // namespace orrery::bindings
