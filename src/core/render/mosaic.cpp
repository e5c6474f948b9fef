#include "core/render/mosaic.h"

#include "core/base/hasher.h"

namespace orrery {
namespace {

Hasher hasherOf(AssetId asset, Color tint, uint64_t detail) {
  Hasher hasher;
  hasher.addInteger(uint64_t{static_cast<uint32_t>(asset)} << 32 | std::bit_cast<uint32_t>(tint));
  hasher.addInteger(detail);
  return hasher;
}

/// An atlas may be packed at another scale than the art's.
double densityOf(const Frame& frame) {
  return frame.trim.empty() ? 1
                            : (frame.rotated ? frame.source.height : frame.source.width) / frame.trim.width;
}

}  // namespace

Mosaic::Mosaic(uint32_t mosaic, const Backdrop& backdrop, const Frame& frame)
    : id(mosaic),
      revision(
          hasherOf(backdrop.image, backdrop.tint, (backdrop.repeatX ? 1 : 0) + (backdrop.repeatY ? 2 : 0))
              .digest()),
      bounds(boundsOf(backdrop, frame)),
      density(densityOf(frame)),
      frame_(frame),
      tint_(backdrop.tint) {}

Mosaic::Mosaic(uint32_t mosaic, const NinePatch& patch, Color tint)
    : id(mosaic),
      bounds{0, 0, patch.size.x, patch.size.y},
      density(densityOf(patch.frame)),
      patch_(patch),
      tint_(tint) {
  const Frame& frame = patch.frame;
  Hasher hasher = hasherOf(frame.image, tint, 0);
  for (const Rect& box : {bounds, frame.source, frame.trim, Rect{0, 0, frame.size.x, frame.size.y},
                          std::bit_cast<Rect>(frame.borders)}) {
    for (const double number : {box.x, box.y, box.width, box.height}) hasher.addNumber(number);
  }
  revision = hasher.digest();
}

double Mosaic::paint(const Brush& brush, const Rect& region, const Matrix& toChunk, double time) const {
  if (!region.overlaps(bounds)) return never;
  if (painter_) return painter_(brush, region, toChunk, time);
  if (patch_)
    patch_->draw(brush, toChunk, tint_);
  else
    repeatFrame(brush, intersection(region, bounds), toChunk);
  return never;
}

void Mosaic::repeatFrame(const Brush& brush, const Rect& area, const Matrix& toChunk) const {
  // When zoomed far out, draw at most one copy for each of the chunk's pixels.
  const Vec2 step{std::max(frame_.size.x, 1 / toChunk.a), std::max(frame_.size.y, 1 / toChunk.d)};
  forEachCell(area, step, [&](Vec2 corner) {
    const Matrix copy{step.x / frame_.size.x, 0, 0, step.y / frame_.size.y, corner.x, corner.y};
    brush.drawFrame(frame_, toChunk * copy, tint_, Edges::onPixels);
  });
}

Rect boundsOf(const Backdrop& backdrop, const Frame& frame) {
  return {backdrop.repeatX ? endless.x : 0, backdrop.repeatY ? endless.y : 0,
          backdrop.repeatX ? endless.width : frame.size.x, backdrop.repeatY ? endless.height : frame.size.y};
}

}  // namespace orrery
