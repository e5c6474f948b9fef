#include "core/render/brush.h"

namespace orrery {
namespace {

using namespace simd;

uint32_t faded(uint32_t color, double opacity) {
  if (opacity == 1) return color;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
  return (color & 0xffffff) | static_cast<uint32_t>((color >> 24) * opacity + 0.5) << 24;
}

}  // namespace

Swatch Swatch::of(uint32_t image, const Rect& source, uint32_t color, double opacity) {
  const auto whole = [](double at) { return static_cast<uint16_t>(std::clamp(at + 0.5, 0.0, 65535.0)); };
  Swatch swatch{.x = whole(source.x), .y = whole(source.y), .image = image};
  swatch.width = whole(source.right()) - swatch.x;
  swatch.height = whole(source.bottom()) - swatch.y;
  if (swatch.width != 0 && swatch.height != 0) swatch.color = faded(color, opacity);
  return swatch;
}

void Brush::drawImage(uint32_t image, const Rect& source, const Matrix& toScreen, Color tint,
                      Edges edges) const {
  const Swatch swatch = Swatch::of(image, source, std::bit_cast<uint32_t>(tint), opacity);
  Quad quad{.sourceWidth = swatch.width, .sourceHeight = swatch.height};
  target.place(quad, toScreen, edges);
  buffer.addQuad(F32{quad.a, quad.b, quad.c, quad.d}, F32{quad.x, quad.y, quad.x, quad.y}, as<U32>(swatch),
                 target, blend, batch);
}

void Brush::drawFrame(const Frame& frame, const Matrix& toScreen, Color tint, Edges edges) const {
  // A picture stored turned clockwise has its bottom left corner at the source's top left, and one turned the
  // other way its top right.
  const Rect& trim = frame.trim;
  const Matrix toPicture = !frame.rotated ? Matrix::of(trim)
                           : frame.counterClockwise
                               ? Matrix{0, trim.height, -trim.width, 0, trim.right(), trim.y}
                               : Matrix{0, -trim.height, trim.width, 0, trim.x, trim.bottom()};
  drawImage(static_cast<uint32_t>(frame.image), frame.source, toScreen * toPicture, tint, edges);
}

void Brush::drawUpright(const UprightSprite& sprite, const Matrix& toScreen) const {
  U32 swatch = as<U32>(sprite.swatch);
  if (opacity != 1) swatch[3] = faded(swatch[3], opacity);
  const Axes scale{toScreen.a, toScreen.d};
  const F32 placed =
      target.placeUpright(as<Axes>(sprite.corner) * scale + Axes{toScreen.x, toScreen.y},
                          as<Axes>(sprite.extent) * scale, sprite.swatch.width, sprite.swatch.height, false);
  buffer.addQuad(__builtin_shufflevector(placed, F32{}, 2, 4, 4, 3),
                 __builtin_shufflevector(placed, placed, 0, 1, 0, 1), swatch, target,
                 sprite.blend != Blend::normal ? sprite.blend : blend, batch);
}

}  // namespace orrery
