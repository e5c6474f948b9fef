#pragma once

#include "modules/navigation/course.h"

namespace orrery {

/// The tile layers of a scene that share a grid and a pose, which walkers take as one map.
struct Site {
  const Node* scene;
  MapGrid grid;
  Pose pose;
  CellSpace space;
  CellBox area{};
  std::vector<const Node*> layers{};
  bool isSolid = false;
  /// By their spans. One that could not be made is null.
  std::vector<std::pair<Cell, std::shared_ptr<Ground>>> grounds{};

  /// Null if it is too large or its costs are wrong, which is reported as a warning.
  Ground* groundFor(World& world, Cell span);
};

/// The maps that can be walked on in one tick.
class Sites {
 public:
  void gather(World& world);
  void clear() { sites_.clear(); }
  /// The site of `map` if there is one, or else the solid one that the point is on, or else the scene's first
  /// solid one.
  Site* find(const Node* scene, const Node* map, Vec2 point);

 private:
  std::vector<Site> sites_;
};

}  // namespace orrery
