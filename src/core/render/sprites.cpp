#include "core/render/sprites.h"

#include <array>

namespace orrery {
namespace {

/// The transform from a picture of `size` to the sprite's box on the screen.
Matrix pictureToScreen(const Target& target, const Sprite& sprite, const Rect& box, Vec2 size,
                       const Matrix& toScreen) {
  const Matrix toBox{(sprite.flipX ? -box.width : box.width) / size.x,
                     0,
                     0,
                     (sprite.flipY ? -box.height : box.height) / size.y,
                     sprite.flipX ? box.right() : box.x,
                     sprite.flipY ? box.bottom() : box.y};
  // An upright quad has its edges floored later; a slanted one has only its pivot to floor.
  return (toScreen.upright() ? toScreen : target.anchored(toScreen)) * toBox;
}

/// The four lines that cut one axis in three, in the picture and as it is drawn.
struct Cuts {
  std::array<double, 4> from;
  std::array<double, 4> to;

  Cuts(double first, double last, double pictureLength, double drawnLength) {
    const auto cut = [&](double length) {
      const double fit = first + last > length ? length / (first + last) : 1;
      return std::array{0.0, first * fit, length - last * fit, length};
    };
    from = cut(pictureLength);
    to = cut(drawnLength);
  }
};

}  // namespace

void drawSprite(const Brush& brush, const Sprite& sprite, const Frame& frame, const Matrix& toScreen) {
  brush.with(sprite.opacity, sprite.blend)
      .drawFrame(frame, pictureToScreen(brush.target, sprite, sprite.box(frame), frame.size, toScreen),
                 sprite.tint, Edges::anywhere);
}

NinePatch NinePatch::of(const Sprite& sprite, const NineSlice& slices, Frame frame) {
  if (slices.left + slices.top + slices.right + slices.bottom > 0)
    frame.borders = {slices.left, slices.top, slices.right, slices.bottom};
  return {frame, sprite.box(frame).size()};
}

Matrix NinePatch::placement(const Target& target, const Sprite& sprite, const Matrix& entityToScreen) const {
  return pictureToScreen(target, sprite, sprite.box(frame), size, entityToScreen);
}

void NinePatch::draw(const Brush& brush, const Matrix& toScreen, Color tint) const {
  const Cuts across(frame.borders.left, frame.borders.right, frame.size.x, size.x);
  const Cuts down(frame.borders.top, frame.borders.bottom, frame.size.y, size.y);
  for (size_t piece = 0; piece < 9; piece++) {
    const auto cell = [x = piece % 3, y = piece / 3](const auto& xs, const auto& ys) {
      return Rect{xs[x], ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]};
    };
    const Rect from = cell(across.from, down.from);
    if (from.empty() || !from.overlaps(frame.trim)) continue;
    const Matrix stretch = Matrix::of(cell(across.to, down.to)) * Matrix::of(from).inverse();
    brush.drawFrame(frame.cropped(from), toScreen * stretch, tint, Edges::onPixels);
  }
}

}  // namespace orrery
