// An editor's view of a scene: see web/tooling/overview.ts and footprints.ts. Nothing here changes the game.

#include "base/around.h"
#include "bindings/session.h"
#include "render/bitmap_texts.h"
#include "render/bounds.h"
#include "render/shapes.h"
#include "scene/layer.h"

namespace orrery::bindings {
namespace {

/// Stands in for the list of sections that `beginFrame` gives: an overview is one.
uintptr_t overviewSections() {
  static constexpr std::array<uint32_t, 2> sections{1, 0};
  return addressOf(sections.data());
}

/// The address of a command buffer. `x` and `y` are the canvas's pixel at which the world's origin shows.
uintptr_t drawOverview(uint32_t serial, int width, int height, bool pixelArt, uint32_t scene, double zoom,
                       double x, double y) {
  const Target canvas{{1, 1}, {}, {0, 0, width, height}, pixelArt, !pixelArt};
  const Matrix toScreen = Matrix::of(Pose{{x, y}, 0, {zoom, zoom}});
  return addressOf(
      engine().renderer.drawOverview({serial, 1, engine().time(), canvas}, nodeOf(scene), toScreen).data());
}

enum class Look : uint8_t { nothing, box, text, tiles };

/// Unlike the renderer's bounds, these are tight. The host has to measure a text itself.
Look lookOf(const Node& entity, Rect& box) {
  Look look = Look::nothing;
  const auto include = [&](const Rect& more, Look as) {
    box = look == Look::nothing ? more : around(box, more);
    look = as;
  };
  const Assets& assets = engine().assets;
  if (const auto* tileMap = world().get<TileMap>(entity); tileMap != nullptr && tileMap->visible) {
    if (const auto view = TileMapView::of(*tileMap, assets)) include(view->bounds(), Look::tiles);
  }
  if (const auto* sprite = world().get<Sprite>(entity); sprite != nullptr && sprite->visible) {
    if (const auto frame = sprite->currentFrame(assets, engine().time()))
      include(sprite->box(*frame), Look::box);
  }
  if (const auto* shape = world().get<Shape>(entity); shape != nullptr && shape->visible)
    include(boundsOf(*shape), Look::box);
  if (const auto* text = world().get<BitmapText>(entity); text != nullptr && text->visible) {
    if (const auto font = assets.share<BitmapFont>(text->font)) include(boundsOf(*text, *font), Look::box);
  }
  return look == Look::nothing && world().get<Text>(entity) != nullptr ? Look::text : look;
}

/// Takes a layer's entities in tree order, and leaves them in the order that they are drawn in.
void orderAsDrawn(std::vector<Ranked>& entities, Sorting sorting) {
  static std::vector<Ranked> scratch;
  sortForDrawing(entities, scratch);
  std::vector<Ranked> sameZ;
  for (size_t i = 0; i < entities.size() && sorting != Sorting::none; ++i) {
    const Node& root = rootOf(*entities[i].node);
    const double depth = sortingDepth(world(), engine().assets, root, transformOf(root).pose(), sorting);
    sameZ.push_back({depth, entities[i].rootOrder, entities[i].node});
    if (i + 1 < entities.size() && entities[i + 1].z == entities[i].z) continue;
    sortForDrawing(sameZ, scratch);
    for (size_t at = i + 1; !sameZ.empty(); sameZ.pop_back()) entities[--at] = sameZ.back();
  }
}

/// Doubles: the number of entities that are in sight, and then for each in drawing order its id, its look,
/// its world pose, and its box in its own space.
uintptr_t listFootprints(uint32_t scene) {
  static std::vector<double> numbers;
  static std::vector<Ranked> entities;
  numbers.clear();
  numbers.push_back(0);
  for (Node* layer = nodeOf(scene).firstChild; layer != nullptr; layer = layer->next) {
    if (!layer->is(NodeKind::layer) || !layer->enabled || !world().get<Layer>(*layer)->visible) continue;
    entities.clear();
    for (const Node* node = layer->firstChild; node != nullptr; node = nextInTree(*node, *layer)) {
      if (node->enabled) entities.push_back(Ranked::of(*node));
    }
    orderAsDrawn(entities, world().get<Layer>(*layer)->sort);
    numbers[0] += static_cast<double>(entities.size());
    for (const Ranked& ranked : entities) {
      Rect box{};
      const Look look = lookOf(*ranked.node, box);
      const Pose pose = worldPose(*ranked.node);
      for (const double each :
           {static_cast<double>(ranked.node->id), static_cast<double>(look), pose.position.x, pose.position.y,
            pose.rotation, pose.scale.x, pose.scale.y, box.x, box.y, box.width, box.height})
        numbers.push_back(each);
    }
  }
  return addressOf(numbers.data());
}

}  // namespace

EMSCRIPTEN_BINDINGS(overview) {
  emscripten::function("overviewSections", &overviewSections);
  emscripten::function("drawOverview", &drawOverview);
  emscripten::function("listFootprints", &listFootprints);
}

}  // namespace orrery::bindings
