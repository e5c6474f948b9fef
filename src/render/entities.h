#pragma once

#include <optional>
#include <vector>

#include "render/chunks.h"
#include "render/drawing_order.h"
#include "render/emitters.h"
#include "render/sprite_shaper.h"
#include "scene/placements.h"
#include "scene/tile_map.h"

namespace orrery {

/// Knows which components draw, and hands each to the code that draws it.
class Entities {
 public:
  Entities(const World& world, const Assets& assets, const Placements& placements, Chunks& chunks)
      : world_(world), assets_(assets), placements_(placements), chunks_(chunks), shaper_(assets) {}

  /// The other members are valid only after it.
  void beginFrame(double time);

  [[nodiscard]] bool draws(const ComponentType& type) const { return kinds_[type.index] != Kind::none; }
  /// Around all that an entity draws, in its own space; none if it draws nothing.
  [[nodiscard]] std::optional<Rect> boundsOf(const Node& entity);
  /// Says whether the entity draws one upright sprite and looks the same until it is changed. If so, `frozen`
  /// is that sprite, in its layer's space.
  bool freeze(const Node& entity, UprightSprite& frozen);
  /// Draws each one's components in the order in which they were added. `toScreen` starts from their layer's
  /// space. Chunks may be left to flush.
  void draw(const Brush& brush, std::span<const Ranked> entities, const Matrix& toScreen, double alpha);

 private:
  enum class Kind : uint8_t {
    none,
    sprite,
    nineSlice,
    shape,
    text,
    bitmapText,
    backdrop,
    tileMap,
    emitter,
    hook
  };

  /// Null if anything else has a say in what it draws.
  [[nodiscard]] const Sprite* loneSpriteOf(const Node& entity) const;
  bool mayShow(const Node& entity, const Target& target, const Matrix& toScreen, double alpha);
  bool placeUpright(const Sprite& sprite, const Pose& pose, UprightSprite& placed);
  [[nodiscard]] bool isAnimatedTile(const Sprite& sprite) const;
  [[nodiscard]] std::optional<Rect> boundsOf(const Row& row);
  void draw(const Brush& brush, const Row& row, const Matrix& toScreen);
  void drawNineSlice(const Brush& brush, const Row& row, const NineSlice& slices, const Frame& frame,
                     const Matrix& toScreen);
  void drawBackdrop(const Brush& brush, const Row& row, const Matrix& toScreen);
  [[nodiscard]] std::optional<Frame> frameOf(const Backdrop& backdrop) const;

  /// None if it is hidden, or its map is not loaded.
  [[nodiscard]] std::optional<TileMapView> viewOf(const TileMap& tileMap) const;

  const World& world_;
  const Assets& assets_;
  const Placements& placements_;
  Chunks& chunks_;
  SpriteShaper shaper_;
  EmitterPainter emitters_;
  /// By component type.
  std::vector<Kind> kinds_;
  double time_ = 0;
};

}  // namespace orrery
