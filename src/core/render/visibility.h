#pragma once

#include <span>
#include <vector>

#include "core/render/drawing_order.h"
#include "core/render/entities.h"
#include "core/render/spatial_grid.h"

namespace orrery {

/// Culls entities to those that a view may show. Entities that have not changed lately are "filed" in a
/// spatial grid, where they cost nothing until a view comes near. The others are "restless": they are kept in
/// a list for each layer, in drawing order, since filing them every frame would cost more than testing them.
class Visibility {
 public:
  Visibility(World& world, const Placements& placements, Entities& entities)
      : world_(world), placements_(placements), entities_(entities) {}

  /// Call it once a frame, after `Placements::catchUp` and `Entities::beginFrame`. It tells `convoys`, if
  /// given, of the entities that may have moved.
  void takeInChanges(Convoys* convoys);
  void fileAllAgain();
  /// Returns whether the entity was in the grid.
  bool forget(const Node& entity);

  /// The entities that may show within an area of a layer, in drawing order. Valid until the next call.
  std::span<const Ranked> near(const Node& layer, const Rect& area);

 private:
  /// How many frames an entity must stay unchanged before it is filed.
  static constexpr uint8_t restlessFrames = 30;
  static constexpr uint16_t noList = UINT16_MAX;

  /// A list may still hold an entity that has left it, so this says which list, if any, it belongs to.
  struct State {
    /// The index in `layers_` of the lists that hold it.
    uint16_t list = noList;
    /// Above 0 while it is restless.
    uint8_t framesLeft = 0;
    /// The pass in which it was last filed or kept in a list.
    uint8_t lastPass = 0;
  };
  struct LayerLists {
    /// None if these lists are free for another layer.
    Id layer = Id::none;
    std::vector<Ranked> restless{};
    /// The grid's entities within `area`, which is a little larger than the last view. In a large world they
    /// lie far apart in memory, so the plain sprites among them are copied to `sprites` and drawn from there.
    std::vector<Ranked> filed{};
    std::vector<UprightSprite> sprites{};
    Rect area{};
    /// Whether something in `area` has been added, removed or changed since `filed` was filled.
    bool stale = true;
  };

  LayerLists& listsOf(Id layer);
  void noteChanged(const Node& entity);
  void settle();
  /// Handles a change to an entity that is not in its layer's restless list.
  void admit(const Node& entity);
  /// The bounds of what the entity draws, in its layer's space; none if it draws nothing.
  std::optional<Rect> placeOf(const Node& entity);
  void gather(LayerLists& lists, const Node& layer);

  World& world_;
  const Placements& placements_;
  Entities& entities_;
  Convoys* convoys_ = nullptr;
  PagedArray<State> states_;
  SpatialGrid grid_;
  std::vector<LayerLists> layers_;
  uint8_t pass_ = 0;

  std::vector<uint32_t> found_;
  std::vector<Ranked> near_;
  std::vector<Ranked> scratch_;
};

}  // namespace orrery
