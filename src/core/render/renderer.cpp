#include "core/render/renderer.h"

#include "core/scene/camera.h"
#include "core/scene/scene.h"
#include "core/scene/screens.h"
#include "core/scene/shake.h"

namespace orrery {
namespace {

/// An upright section's edges go to the nearest lines between pixels, so that those of a split screen meet.
PixelBox boxAround(const Matrix& outline, bool slanted, const PixelBox& canvas) {
  const Rect bounds = outline.bounds({0, 0, 1, 1});
  const auto edge = [](double at, int low, int high) {
    return static_cast<int>(std::max<double>(low, std::min<double>(high, std::floor(at))));
  };
  const double before = slanted ? 0 : 0.5;
  const double after = slanted ? 1 : 0.5;
  return {edge(bounds.x + before, canvas.left, canvas.right),
          edge(bounds.y + before, canvas.top, canvas.bottom),
          edge(bounds.right() + after, canvas.left, canvas.right),
          edge(bounds.bottom() + after, canvas.top, canvas.bottom)};
}

}  // namespace

Renderer::Renderer(World& world, const Assets& assets, Placements& placements)
    : world_(world),
      assets_(assets),
      placements_(placements),
      entities_(world, assets, placements, chunks_),
      visibility_(world, placements, entities_) {
  world.pool<Transform>().onFree.emplace_back([this](const Row& row) { visibility_.forget(*row.owner); });
}

void Renderer::beginFrame(const FrameSettings& settings) {
  const bool assetsChanged = std::exchange(assetRevision_, assets_.revision()) != assets_.revision();
  if (assetsChanged || settings.serial != frame_.serial + 1 ||
      settings.canvas.smooth != frame_.canvas.smooth) {
    chunks_.forget();
  }
  frame_ = settings;
  chunks_.beginFrame(settings.time);
  entities_.beginFrame(settings.time);
  placements_.catchUp();
  // An entity's bounds can come from the size of its image.
  if (assetsChanged) visibility_.fileAllAgain();
  visibility_.takeInChanges();
}

std::span<const uint32_t> Renderer::drawSection(const Node& section, bool contents) {
  const Node* cameraNode = cameraOf(world_, section);
  if (cameraNode == nullptr) {
    buffer_.begin({});
    return buffer_.finish();
  }
  const Node& scene = *cameraNode->scene();
  const Camera& camera = *world_.get<Camera>(*cameraNode);
  const Pose eye = shaken(world_, *cameraNode, placements_.at(*cameraNode, frame_.alpha), frame_.alpha);
  const Matrix toScreen = Matrix::of(world_.get<Section>(section)->pose());
  const Matrix worldToScreen = toScreen * Matrix::of(Pose{{}, -eye.rotation, {camera.zoom, camera.zoom}}) *
                               Matrix{.x = -eye.position.x, .y = -eye.position.y};

  Target target = frame_.canvas;
  const Vec2 size = camera.size;
  const Matrix outline =
      target.toDevice(toScreen * Matrix::of(Rect{-size.x / 2, -size.y / 2, size.x, size.y}));
  const bool slanted = !outline.upright() && !outline.quarterTurned();
  target.clip = outline.determinant() != 0 ? boxAround(outline, slanted, target.clip) : PixelBox{};
  buffer_.begin({.box = target.clip,
                 .slanted = slanted ? 1U : 0U,
                 .outline = Brush::narrowed(outline),
                 .view = Brush::narrowed(target.toDevice(target.anchored(worldToScreen))),
                 .background = std::bit_cast<uint32_t>(world_.get<Scene>(scene)->background)});
  if (contents && !target.clip.empty()) drawLayers(scene, target, worldToScreen, &eye.position);
  return buffer_.finish();
}

void Renderer::swapPlayers() {
  std::swap(chunks_, otherPlayer_.chunks);
  std::swap(frame_, otherPlayer_.frame);
  std::swap(assetRevision_, otherPlayer_.assetRevision);
}

std::span<const uint32_t> Renderer::drawOverview(const FrameSettings& settings, const Node& scene,
                                                 const Matrix& toScreen) {
  swapPlayers();
  beginFrame(settings);
  buffer_.begin({.box = settings.canvas.clip});
  drawLayers(scene, settings.canvas, toScreen, nullptr);
  swapPlayers();
  return buffer_.finish();
}

void Renderer::drawLayers(const Node& scene, const Target& target, const Matrix& worldToScreen,
                          const Vec2* cameraCentre) {
  for (const Node* layer = scene.firstChild; layer != nullptr; layer = layer->next) {
    if (!layer->is(NodeKind::layer) || !layer->enabled) continue;
    const Layer& style = *world_.get<Layer>(*layer);
    if (!style.visible || style.opacity == 0) continue;
    const Vec2 shift = cameraCentre != nullptr
                           ? (*cameraCentre - style.parallaxOrigin) * (Vec2{1, 1} - style.parallax)
                           : Vec2{};
    const Matrix toScreen = worldToScreen * Matrix{.x = shift.x, .y = shift.y};
    std::span<const Ranked> entities = visibility_.near(*layer, toScreen.inverse().bounds(target.view()));
    if (style.sort != Sorting::none) entities = sortedDownwards(entities, style.sort);
    entities_.draw({buffer_, target, style.opacity, style.blend, style.batch}, entities, toScreen,
                   frame_.alpha);
  }
  chunks_.flush();
}

std::span<const Ranked> Renderer::sortedDownwards(std::span<const Ranked> entities, Sorting sorting) {
  sorted_.clear();
  for (size_t i = 0; i < entities.size(); i++) {
    const Node& root = rootOf(*entities[i].node);
    // Among entities of equal z, the depth can replace z as the sort key.
    const double depth = sortingDepth(world_, assets_, root, placements_.at(root, frame_.alpha), sorting);
    sameZ_.push_back({depth, entities[i].rootOrder, entities[i].node, entities[i].frozen});
    if (i + 1 < entities.size() && entities[i + 1].z == entities[i].z) continue;
    sortForDrawing(sameZ_, scratch_);
    for (const Ranked& ranked : sameZ_) sorted_.push_back(ranked);
    sameZ_.clear();
  }
  return sorted_;
}

}  // namespace orrery
