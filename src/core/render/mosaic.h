#pragma once

#include <functional>
#include <optional>

#include "core/render/brush.h"
#include "core/render/sprites.h"
#include "core/scene/sprite.h"

namespace orrery {

/// Many small pictures on a plane, which seldom change: a tile map, an image that repeats, or a turned
/// nine-slice. It points into its component, so it is good for one frame.
class Mosaic {
 public:
  /// As `paint`, for a module's own kind of mosaic.
  using Painter =
      std::function<double(const Brush& brush, const Rect& region, const Matrix& toChunk, double time)>;

  Mosaic(uint32_t mosaic, uint64_t look, const Rect& area, double pixelDensity, Painter painter)
      : id(mosaic), revision(look), bounds(area), density(pixelDensity), painter_(std::move(painter)) {}
  Mosaic(uint32_t mosaic, const Backdrop& backdrop, const Frame& frame);
  /// Its top left corner is at the origin, so that most fit in one chunk.
  Mosaic(uint32_t mosaic, const NinePatch& patch, Color tint);

  /// Tells it from every other mosaic.
  uint32_t id;
  /// Differs whenever any of it may look different, other than by animation.
  uint64_t revision;
  /// Around all of it.
  Rect bounds;
  /// The most pixels of its pictures to each of its own.
  double density = 1;

  /// Draws what touches `region`, in order. Returns when any of that next changes by animation.
  [[nodiscard]] double paint(const Brush& brush, const Rect& region, const Matrix& toChunk,
                             double time) const;

 private:
  void repeatFrame(const Brush& brush, const Rect& area, const Matrix& toChunk) const;

  Painter painter_;
  std::optional<NinePatch> patch_;
  Frame frame_;
  Color tint_;
};

/// In the entity's space. Along an axis that repeats it is `endless`'s.
Rect boundsOf(const Backdrop& backdrop, const Frame& frame);

/// Gives the corner of each cell of a grid that a region touches.
template <class Visit>
void forEachCell(const Rect& region, Vec2 size, Visit visit) {
  const Vec2 first{std::floor(region.x / size.x) * size.x, std::floor(region.y / size.y) * size.y};
  for (int row = 0; first.y + row * size.y < region.bottom(); row++) {
    for (int column = 0; first.x + column * size.x < region.right(); column++)
      visit(first + Vec2{column * size.x, row * size.y});
  }
}

}  // namespace orrery
