// An editor's view of a scene. Nothing here changes the game.

#include "core/base/around.h"
#include "core/engine/hit_areas.h"
#include "core/render/bounds.h"
#include "core/render/overlay.h"
#include "core/render/shapes.h"
#include "core/scene/layer.h"
#include "modules/editing/editing.h"
#include "modules/editing/preview.h"
#include "modules/lighting/light.h"
#include "modules/lighting/scene_shading.h"
#include "modules/text/text.h"

namespace orrery {
namespace {

/// Replaces the list of sections that `beginFrame` gives: an overview is a single section.
const uint32_t* overviewSections() {
  static constexpr std::array<uint32_t, 2> sections{1, 0};
  return sections.data();
}

/// Of the overview that is being drawn.
struct OverviewSettings {
  bool isLit = false;
};

Shading* beginLighting(World& world, const ScenePass& pass) {
  if (!world.service<OverviewSettings>().isLit || !world.has<lighting::Light>()) return nullptr;
  auto& shading = world.service<lighting::SceneShading>();
  return shading.beginWithoutFog(pass) ? &shading : nullptr;
}

constexpr OverviewLighting overviewLighting{beginLighting};

/// Gives a command buffer. `origin` is the canvas's pixel at which the world's origin shows.
const uint32_t* drawOverview(Engine& engine, uint32_t serial, int width, int height, bool pixelArt,
                             const Node& scene, double zoom, Vec2 origin, bool isLit) {
  engine.world.service<OverviewSettings>().isLit = isLit;
  const double time = engine.time() + engine.world.service<Preview>().clock();
  const Target canvas{{1, 1}, {}, {0, 0, width, height}, pixelArt, !pixelArt};
  const Matrix toScreen = Matrix::of(Pose{origin, 0, {zoom, zoom}});
  return engine.renderer.drawOverview({serial, 1, time, canvas}, scene, toScreen).data();
}

enum class Look : uint8_t { nothing, box, text, tiles };
constexpr std::string_view lookNames = "nothing box text tiles";

/// Unlike the renderer's bounds, these are tight. The host has to measure a text itself.
Look lookOf(const Engine& engine, const Node& entity, Rect& box) {
  const World& world = engine.world;
  Look look = Look::nothing;
  const auto include = [&](const Rect& more, Look as) {
    box = look == Look::nothing ? more : around(box, more);
    look = as;
  };
  const Assets& assets = engine.assets;
  for (const Row* row = entity.firstRow; row != nullptr; row = row->next) {
    const auto* drawing = world.trait<Drawing>(row->type);
    if (drawing == nullptr || row->is(Row::removed) || row->type == world.type<Text>().index) continue;
    const auto bounds = drawing->bounds(world, *row);
    if (!bounds || bounds->width >= endless.width) continue;
    const auto* hits = world.trait<HitTest>(row->type);
    include(*bounds,
            hits != nullptr && hits->cellAt != nullptr && look != Look::box ? Look::tiles : Look::box);
  }
  if (const auto* sprite = world.get<Sprite>(entity); sprite != nullptr && sprite->visible) {
    if (const auto frame = sprite->currentFrame(assets, engine.time()))
      include(sprite->box(*frame), Look::box);
  }
  if (const auto* shape = world.get<Shape>(entity); shape != nullptr && shape->visible)
    include(boundsOf(*shape), Look::box);
  return look == Look::nothing && world.get<Text>(entity) != nullptr ? Look::text : look;
}

/// Takes a layer's entities in tree order, and leaves them in the order that they are drawn in.
void orderAsDrawn(const Engine& engine, std::vector<Ranked>& entities, Sorting sorting) {
  static std::vector<Ranked> scratch;
  sortForDrawing(entities, scratch);
  std::vector<Ranked> sameZ;
  for (size_t i = 0; i < entities.size() && sorting != Sorting::none; ++i) {
    const Node& root = rootOf(*entities[i].node);
    const double depth = sortingDepth(engine.world, engine.assets, root, transformOf(root).pose(), sorting);
    sameZ.push_back({depth, entities[i].rootOrder, entities[i].node});
    if (i + 1 < entities.size() && entities[i + 1].z == entities[i].z) continue;
    sortForDrawing(sameZ, scratch);
    for (size_t at = i + 1; !sameZ.empty(); sameZ.pop_back()) entities[--at] = sameZ.back();
  }
}

/// An entity's pose in the world, and its box in its own space.
struct Footprint {
  double id, look, x, y, rotation, scaleX, scaleY, left, top, width, height;
};

Footprint footprintOf(const Node& entity, Look look, const Pose& pose, const Rect& box) {
  return {static_cast<double>(entity.id),
          static_cast<double>(look),
          pose.position.x,
          pose.position.y,
          pose.rotation,
          pose.scale.x,
          pose.scale.y,
          box.x,
          box.y,
          box.width,
          box.height};
}

/// Of the entities that are in sight, in drawing order. An id of 0 ends the list.
const Footprint* listFootprints(Engine& engine, const Node& scene) {
  World& world = engine.world;
  static std::vector<Footprint> footprints;
  static std::vector<Ranked> entities;
  footprints.clear();
  std::vector<Footprint> onScreen;
  for (Node* layer = scene.firstChild; layer != nullptr; layer = layer->next) {
    if (!layer->is(NodeKind::layer) || !layer->enabled || !world.get<Layer>(*layer)->visible) continue;
    entities.clear();
    for (const Node* node = layer->firstChild; node != nullptr; node = nextInTree(*node, *layer)) {
      if (node->enabled) entities.push_back(Ranked::of(*node));
    }
    orderAsDrawn(engine, entities, world.get<Layer>(*layer)->sort);
    for (const Ranked& ranked : entities) {
      const Node& entity = *ranked.node;
      Rect box{};
      if (const OnScreen* trait = onScreenTrait(world, entity); trait == nullptr) {
        const Look look = lookOf(engine, entity, box);
        footprints.push_back(footprintOf(entity, look, worldPose(entity), box));
      } else if (const auto place = trait->place(world, entity)) {
        onScreen.push_back(footprintOf(entity, Look::box, {}, *place));
      }
    }
  }
  for (const Footprint& footprint : onScreen) footprints.push_back(footprint);
  footprints.emplace_back();
  return footprints.data();
}

}  // namespace

void addOverview(Module& module) {
  module.service<OverviewSettings>();
  module.extend(overviewLighting);
  module.function<&overviewSections>("overviewSections");
  module.function<&drawOverview>("drawOverview", "serial width height pixelArt scene zoom origin isLit");
  module.function<&listFootprints>("listFootprints", "scene");
  module.constants("footprintLooks", nameList(lookNames));
  module.constants(
      "FootprintAt",
      Value::object({ORRERY_AT(Footprint, id), ORRERY_AT(Footprint, look), ORRERY_AT(Footprint, x),
                     ORRERY_AT(Footprint, y), ORRERY_AT(Footprint, rotation), ORRERY_AT(Footprint, scaleX),
                     ORRERY_AT(Footprint, scaleY), ORRERY_AT(Footprint, left), ORRERY_AT(Footprint, top),
                     ORRERY_AT(Footprint, width), ORRERY_AT(Footprint, height)}));
  module.constants("footprintBytes", sizeof(Footprint));
}

}  // namespace orrery
