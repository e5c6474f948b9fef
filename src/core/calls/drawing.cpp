// web/canvas/screen-painter.ts calls these: one crossing for the frame, and one for each section.

#include "core/calls/calls.h"
#include "core/scene/camera.h"

namespace orrery::calls {
namespace {

/// The ids of the current screen's sections, ended by a 0.
const Id* beginFrame(Engine& engine, uint32_t serial, double alpha, int width, int height, Vec2 scale,
                     Vec2 offset, bool pixelArt) {
  const Target canvas{scale, offset, {0, 0, width, height}, pixelArt, !pixelArt};
  engine.renderer.beginFrame({serial, alpha, engine.time(), canvas});

  static std::vector<Id> sections;
  sections.clear();
  for (const Node* section = engine.screens.current().firstChild; section != nullptr;
       section = section->next) {
    if (section->enabled) sections.push_back(section->id);
  }
  sections.push_back(Id::none);
  return sections.data();
}

/// Gives its command buffer.
const uint32_t* drawSection(Renderer& renderer, const Node& section, bool contents) {
  return renderer.drawSection(section, contents).data();
}

size_t countEntities(const World& world) {
  return world.pool<Transform>().size() - world.pool<Camera>().size();
}

}  // namespace

void addDrawing(Module& module) {
  module.function<&beginFrame>("beginFrame", "serial alpha width height scale offset pixelArt");
  module.function<&drawSection>("drawSection", "section contents");
  module.function<&countEntities>("countEntities");
}

}  // namespace orrery::calls
