#include "core/render/backdrops.h"

#include "core/render/chunks.h"
#include "core/render/gradients.h"

namespace orrery {
namespace {

std::optional<Frame> pictureOf(const Backdrop& backdrop, const Assets& assets, double time) {
  const Asset* asset = assets.find(backdrop.image);
  return asset != nullptr ? asset->frame(0, time) : std::nullopt;
}

std::optional<Rect> backdropBounds(const World& world, const Row& row) {
  const auto& backdrop = row.as<Backdrop>();
  if (!backdrop.gradient.isNull()) return endless;
  const auto frame = pictureOf(backdrop, world.service<Assets>(), 0);
  return frame ? std::optional(boundsOf(backdrop, *frame)) : std::nullopt;
}

void drawBackdrop(const DrawContext& context, const Brush& brush, const Row& row, const Matrix& toScreen) {
  const auto& backdrop = row.as<Backdrop>();
  const Brush styled = brush.with(backdrop.opacity);
  const bool repeats = backdrop.repeatX || backdrop.repeatY;
  if (!repeats || !backdrop.gradient.isNull()) context.chunks.flush();
  if (!backdrop.gradient.isNull()) fillView(styled, backdrop.gradient);
  const auto frame = pictureOf(backdrop, context.assets, context.time);
  if (!frame) return;
  if (repeats) return context.chunks.add(styled, Mosaic(row.stamp, backdrop, *frame), toScreen);
  styled.drawFrame(*frame, toScreen, backdrop.tint, Edges::onPixels);
}

}  // namespace

const Drawing backdropDrawing{backdropBounds, drawBackdrop, true};

}  // namespace orrery
