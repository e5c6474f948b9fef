#pragma once

#include <functional>
#include <optional>

#include "core/render/brush.h"
#include "core/render/sprites.h"
#include "core/scene/sprite.h"

namespace orrery {

/// Many small pictures on a plane, which seldom change: a tile map, a repeating image, or a rotated
/// nine-slice. It points into its component, so it is valid for one frame only.
class Mosaic {
 public:
  /// As `paint`, for a module's own kind of mosaic.
  using Painter =
      std::function<double(const Brush& brush, const Rect& region, const Matrix& toChunk, double time)>;

  Mosaic(uint32_t mosaic, uint64_t look, const Rect& area, double pixelDensity, Painter painter)
      : id(mosaic), revision(look), bounds(area), density(pixelDensity), painter_(std::move(painter)) {}
  Mosaic(uint32_t mosaic, const Backdrop& backdrop, const Frame& frame);
  /// The top left corner is at the origin, so that most nine-slices fit in one chunk.
  Mosaic(uint32_t mosaic, const NinePatch& patch, Color tint);

  /// Unique among all mosaics.
  uint32_t id;
  /// Changes whenever any part may look different, other than by animation.
  uint64_t revision;
  /// Around all of it.
  Rect bounds;
  /// The highest number of image pixels per pixel of the mosaic.
  double density = 1;

  /// Draws the pictures that touch `region`, in order. Returns the time at which an animation next changes
  /// any of them.
  [[nodiscard]] double paint(const Brush& brush, const Rect& region, const Matrix& toChunk,
                             double time) const;

 private:
  void repeatFrame(const Brush& brush, const Rect& area, const Matrix& toChunk) const;

  Painter painter_;
  std::optional<NinePatch> patch_;
  Frame frame_;
  Color tint_;
};

/// In the entity's space. Along an axis that repeats, the bounds are those of `endless`.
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
