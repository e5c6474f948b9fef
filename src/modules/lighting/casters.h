#pragma once

#include "core/render/scene_pass.h"
#include "modules/lighting/tile_casters.h"

namespace orrery::lighting {

/// All that casts shadows in one frame of a scene.
class Casters {
 public:
  /// `deviceToMap` maps the canvas to the light map, and `area` holds the areas of all the lights' shadows.
  void gather(const World& world, const ScenePass& pass, const Matrix& deviceToMap, const Rect& area);
  void cast(const Shadows& shadows);

 private:
  struct Path {
    Rect bounds;
    size_t first, count;
    bool isClosed;
  };

  void addPath(const World& world, const Node& entity, const Matrix& toMap, const Rect& area);

  std::vector<std::pair<TileMapView, Matrix>> maps_;
  std::vector<Path> paths_;
  std::vector<Vec2> points_;
  TileCasters tiles_;
};

}  // namespace orrery::lighting
