#pragma once

#include <span>

#include "core/render/chunks.h"
#include "core/render/entities.h"
#include "core/render/scene_pass.h"
#include "core/render/sorted_tiles.h"
#include "core/render/visibility.h"

namespace orrery {

struct FrameSettings {
  /// One more than the last frame's serial, if the player played all of that frame and still has its canvases
  /// and images. Any other value, as after a rewind, a failure or a change of player, repaints every chunk.
  uint32_t serial = 0;
  /// The frame's position between the poses before the last tick (0) and the current ones (1).
  double alpha = 1;
  /// Seconds, for animated tiles.
  double time = 0;
  /// Its clip is the whole canvas.
  Target canvas{};
};

/// Turns sections into command buffers. It only reads the simulation, so drawing cannot change a run.
class Renderer {
 public:
  Renderer(World& world, const Assets& assets, Placements& placements);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// Catches up with changes to the world. Call it once before drawing the sections of a screen.
  void beginFrame(const FrameSettings& settings, const Node& screen);

  /// The buffer is valid until the next call, and must be played. Without `contents` it holds only the
  /// header, for a section that has a renderer of its own.
  std::span<const uint32_t> drawSection(const Node& section, bool contents = true);

  /// As `drawSection`, for what modules draw over the sections. The buffer is empty if that is nothing.
  std::span<const uint32_t> drawOverlays();
  /// For an overlay: draws one component, if it is of a kind that draws.
  void drawComponent(const Brush& brush, const Row& row, const Matrix& toScreen);

  /// Draws a whole frame for a second player, such as an editor's, which has chunks and serials of its own.
  /// It shows a scene with no camera and no parallax.
  std::span<const uint32_t> drawOverview(const FrameSettings& settings, const Node& scene,
                                         const Matrix& toScreen);

  /// From an entity's space to the screen, as this frame draws it in a section. With no section, it is as in
  /// the latest overview.
  [[nodiscard]] Matrix entityToScreen(const Node& entity, const Node* section) const;
  /// From the world to the screen, as a section's own renderer gets it.
  [[nodiscard]] Matrix worldToScreen(const Node& section) const;

  void carry(Archive& archive);
  /// Works out the last frame again and plays none of it, so that a copy of memory made now has little to
  /// catch up with. The caches are wrong afterwards, until they are carried back.
  void rehearse(const Node& screen);

 private:
  /// The frames in which a camera's zoom changed last, and before that.
  struct Zoom {
    Id camera = Id::none;
    double value = 0;
    uint32_t changed = 0, changedBefore = 0;
  };

  void catchUp(const FrameSettings& settings);
  void formConvoys(const Node& screen, const FrameSettings& last);
  void noteZoom(const Node& camera);
  [[nodiscard]] bool isZooming(const Node& camera) const;
  [[nodiscard]] View viewOf(const Node& section, const Node& camera) const;
  void swapPlayers();
  void drawScene(const ScenePass& pass);
  void expose(Exposure exposure);
  void drawEntities(const Brush& brush, std::span<const Ranked> entities, const Matrix& toScreen,
                    const View& view);
  void drawLayers(const Node& scene, const Target& target, const View& view);
  void drawSorted(const Brush& brush, const SortedLayer& layer);
  /// Valid until the next call.
  std::span<const Ranked> sortedDownwards(std::span<const Ranked> entities, Sorting sorting);

  World& world_;
  const Assets& assets_;
  Placements& placements_;
  Chunks chunks_;
  Entities entities_;
  Visibility visibility_;
  Convoys convoys_;
  std::vector<Zoom> zooms_;
  CommandBuffer buffer_;
  std::vector<Ranked> sorted_, sameZ_, scratch_;
  std::vector<SortedTile> tiles_;
  /// Set while a scene that it lights is drawn.
  Shading* shading_ = nullptr;
  Exposure exposure_;
  FrameSettings frame_;
  uint32_t assetRevision_ = 0;
  struct {
    Chunks chunks;
    FrameSettings frame;
    uint32_t assetRevision = 0;
    View view;
  } otherPlayer_;
};

}  // namespace orrery
