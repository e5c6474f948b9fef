#include "core/engine/module.h"
#include "formats/scene/scene_reader.h"
#include "formats/scene/scene_writer.h"

namespace orrery {
namespace {

Status readSceneFile(Engine& engine, Read& read) {
  const std::string* text = read.sources.text(read.path, {});
  if (text == nullptr) return {};
  ORRERY_ASSIGN(read.plan,
                readScene(*text, read.path, engine.world, engine.definitions, engine.settings.size));
  return applySceneOptions(engine.world, read.plan, read.options);
}

std::string sceneFile(const World& world, const Node& scene) { return world.get<Scene>(scene)->source.file; }

Result<std::string> serializeScene(Engine& engine, Node& scene, const std::string& file,
                                   const std::string& base, bool dropsOutside) {
  const BulkWork bulk;
  return writeScene(scene, {file, base, dropsOutside}, engine.world, engine.definitions);
}

}  // namespace

void installSceneFiles(Module& module) {
  module.reader("scene", readSceneFile);
  module.function<&sceneFile>("sceneFile", "scene");
  module.function<&serializeScene>("serializeScene", "scene file base dropsOutside");
}

}  // namespace orrery
