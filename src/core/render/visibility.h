#pragma once

#include <span>
#include <vector>

#include "core/render/drawing_order.h"
#include "core/render/entities.h"
#include "core/render/spatial_grid.h"

namespace orrery {

/// Knows which entities a view may show. Those that have not changed lately are filed in a grid, where they
/// cost nothing until a view comes near. Those that have are "restless": they are kept in a list for each
/// layer, in drawing order, since filing them anew every frame would cost more than testing them.
class Visibility {
 public:
  Visibility(World& world, const Placements& placements, Entities& entities)
      : world_(world), placements_(placements), entities_(entities) {}

  /// Call it once a frame, after `Placements::catchUp` and `Entities::beginFrame`.
  void takeInChanges();
  void fileAllAgain();
  /// Says whether it was filed.
  bool forget(const Node& entity);

  /// In drawing order: all that may show within an area of a layer. Valid until the next call.
  std::span<const Ranked> near(const Node& layer, const Rect& area);

 private:
  /// How many frames an entity must stay unchanged before it is filed.
  static constexpr uint8_t restlessFrames = 30;
  static constexpr uint16_t noList = UINT16_MAX;

  /// A list may hold on to an entity that has left it; this says which list, if any, is right.
  struct State {
    /// The place in `layers_` of the lists that hold it.
    uint16_t list = noList;
    /// Above 0 while it is restless.
    uint8_t framesLeft = 0;
    /// The pass in which it was last filed or kept in a list.
    uint8_t lastPass = 0;
  };
  struct LayerLists {
    /// None if these are free for another.
    Id layer = Id::none;
    std::vector<Ranked> restless{};
    /// What the grid holds in `area`, a little more than the last view. In a large world these lie far apart
    /// in memory, so the plain sprites among them are copied to `sprites` and drawn from there.
    std::vector<Ranked> filed{};
    std::vector<UprightSprite> sprites{};
    Rect area{};
    /// Something in `area` has come, gone or changed since.
    bool stale = true;
  };

  LayerLists& listsOf(Id layer);
  void noteChanged(const Node& entity);
  void settle();
  /// Takes in a change to an entity that is not restless in its layer.
  void admit(const Node& entity);
  /// Where it draws in its layer; none if it draws nothing.
  std::optional<Rect> placeOf(const Node& entity);
  void gather(LayerLists& lists, const Node& layer);

  World& world_;
  const Placements& placements_;
  Entities& entities_;
  PagedArray<State> states_;
  SpatialGrid grid_;
  std::vector<LayerLists> layers_;
  uint8_t pass_ = 0;

  std::vector<uint32_t> found_;
  std::vector<Ranked> near_;
  std::vector<Ranked> scratch_;
};

}  // namespace orrery
