// web/canvas/screen-painter.ts calls these: one crossing for the frame, and one for each section.

#include "core/calls/calls.h"
#include "core/scene/camera.h"

namespace orrery::calls {
namespace {

/// The ids of the current screen's sections, ended by a 0.
const Id* beginFrame(Engine& engine, uint32_t serial, double alpha, int width, int height, Vec2 scale,
                     Vec2 offset, bool pixelArt) {
  const Target canvas{scale, offset, {0, 0, width, height}, pixelArt, !pixelArt};
  engine.renderer.beginFrame({serial, alpha, engine.time(), canvas}, engine.screens.current());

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

/// Gives a command buffer, or none if there is nothing to draw.
const uint32_t* drawOverlays(Renderer& renderer) {
  const auto words = renderer.drawOverlays();
  return words.empty() ? nullptr : words.data();
}

/// The first of the current screen's sections that shows the entity's scene, unless only one may be asked.
Id sectionShowing(Engine& engine, const Node& entity, Node* only) {
  for (const Node* section = engine.screens.current().firstChild; section != nullptr;
       section = section->next) {
    const Node* camera = cameraOf(engine.world, *section);
    if (section->enabled && camera != nullptr && camera->scene() == entity.scene() &&
        (only == nullptr || only == section))
      return section->id;
  }
  return Id::none;
}

/// Where a section, or with none the editor's overview, draws a point of an entity on the screen.
Vec2 drawnOnScreen(const Renderer& renderer, const Node& entity, Vec2 point, Node* section) {
  return renderer.entityToScreen(entity, section).apply(point);
}

/// From the screen to the space of a `draw` hook's entity, or with none to that of the section's renderer.
Vec2 screenToHook(const Renderer& renderer, Vec2 point, Node* owner, Node* section) {
  const Matrix toScreen =
      owner != nullptr ? renderer.entityToScreen(*owner, section) : renderer.worldToScreen(*section);
  return toScreen.determinant() != 0 ? toScreen.inverse().apply(point) : Vec2{};
}

size_t countEntities(const World& world) {
  return world.pool<Transform>().size() - world.pool<Camera>().size();
}

}  // namespace

void addDrawing(Module& module) {
  module.function<asLocalPlayer<&beginFrame>>("beginFrame",
                                              "serial alpha width height scale offset pixelArt");
  module.function<asLocalPlayer<&drawSection>>("drawSection", "section contents");
  module.function<asLocalPlayer<&drawOverlays>>("drawOverlays");
  module.function<asLocalPlayer<&sectionShowing>>("sectionShowing", "entity only");
  module.function<asLocalPlayer<&drawnOnScreen>>("drawnOnScreen", "entity point section");
  module.function<asLocalPlayer<&screenToHook>>("screenToHook", "point owner section");
  module.function<&countEntities>("countEntities");
}

}  // namespace orrery::calls
