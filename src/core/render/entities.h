#pragma once

#include <optional>
#include <vector>

#include "core/render/chunks.h"
#include "core/render/drawing.h"
#include "core/render/drawing_order.h"
#include "core/render/sprite_shaper.h"
#include "core/render/view.h"

namespace orrery {

class Entities;

/// One drawing of entities that follow each other in a layer and belong to one group.
struct GroupPass {
  Entities& entities;
  const DrawContext& context;
  const Placements& placements;
  const View& view;
  const Brush& brush;
  /// From the layer's space to the screen.
  const Matrix& toScreen;
  const Row& group;
  std::span<const Ranked> members;
};

/// The trait of a component that has some entities drawn together, as a mask does.
struct Grouping {
  /// The outermost group that an entity belongs to, inside `outer` if there is one. None if it has no other.
  const Row* (*groupOf)(const World& world, const Node& entity, const Row* outer);
  /// It draws the members by `Entities::draw`, giving its row as `outer`.
  void (*draw)(const GroupPass& pass);
};

/// Draws entities. Sprites are drawn here directly, since there are many. Any other component is drawn
/// through its `Drawing`.
class Entities {
 public:
  Entities(const World& world, const Assets& assets, const Placements& placements, Chunks& chunks)
      : context_{world, assets, chunks}, placements_(placements), shaper_(assets) {}

  /// Call this before any other member in a frame.
  void beginFrame(double time);

  [[nodiscard]] bool draws(const ComponentType& type) const { return kinds_[type.index] != Kind::none; }
  /// The bounds of all that an entity draws, in its own space; none if it draws nothing.
  [[nodiscard]] std::optional<Rect> boundsOf(const Node& entity);
  /// Says whether the entity draws one upright sprite and looks the same until it is changed. If so, `frozen`
  /// is that sprite, in its layer's space.
  bool freeze(const Node& entity, UprightSprite& frozen);
  /// Draws each entity's components in the order in which they were added. `toScreen` maps their layer's
  /// space to the screen. The caller must flush the chunks afterwards.
  void draw(const Brush& brush, std::span<const Ranked> entities, const Matrix& toScreen, const View& view,
            const Row* outer = nullptr);
  /// Draws one component. `toScreen` maps its entity's space to the screen.
  void draw(const Brush& brush, const Row& row, const Matrix& toScreen);

 private:
  enum class Kind : uint8_t { none, sprite, nineSlice, onScreen, recoloring, behind, other };

  /// Whether an overlay draws it instead.
  [[nodiscard]] bool isOnScreen(const Node& entity) const;

  /// The entity's Sprite, or null if another component affects what it draws.
  [[nodiscard]] const Sprite* loneSpriteOf(const Node& entity) const;
  bool mayShow(const Node& entity, const Target& target, const Matrix& toScreen, double alpha);
  bool placeUpright(const Sprite& sprite, const Pose& pose, const Brush* brush, UprightSprite& placed);
  void drawUngrouped(const Brush& brush, std::span<const Ranked> entities, const Matrix& toScreen,
                     const View& view);
  void drawComponents(const Brush& brush, const Node& entity, const Matrix& toScreen);
  [[nodiscard]] std::optional<Rect> boundsOf(const Row& row);
  void drawNineSlice(const Brush& brush, const Row& row, const NineSlice& slices, const Frame& frame,
                     const Matrix& toScreen);

  DrawContext context_;
  const Placements& placements_;
  SpriteShaper shaper_;
  /// These two are indexed by component type.
  std::vector<Kind> kinds_;
  std::vector<const Drawing*> drawings_;
  /// The pool of the component that has the trait `Grouping`, if any.
  const Pool* groups_ = nullptr;
  /// Of the sprite that is being drawn.
  std::vector<uint32_t> swaps_;
};

}  // namespace orrery
