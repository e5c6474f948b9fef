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

Frame restyled(const Brush& brush, const Sprite& sprite, const Frame& frame,
               std::span<const uint32_t> swaps) {
  const Swatch source = Swatch::of(0, frame.source, 0, 1);
  if (source.width == 0 || source.height == 0) return frame;
  ImageLook look{.image = static_cast<uint32_t>(frame.image),
                 .x = source.x,
                 .y = source.y,
                 .width = source.width,
                 .height = source.height,
                 .tint = std::bit_cast<uint32_t>(sprite.tint) | 0xff000000,
                 .fill = sprite.fill.a != 0 ? std::bit_cast<uint32_t>(sprite.fill) : 0,
                 .swaps = static_cast<uint32_t>(swaps.size() / 2)};
  if (sprite.hasOutline()) {
    const double width = brush.target.smooth ? sprite.outlineWidth : std::round(sprite.outlineWidth);
    look.outline = std::bit_cast<uint32_t>(sprite.outline);
    look.sixteenths = static_cast<int32_t>(width * 16);
    look.smooth = brush.target.smooth ? 1 : 0;
  }
  const double margin = look.margin();
  const Rect& trim = frame.trim;
  const Vec2 grown{margin * trim.width / (frame.rotated ? source.height : source.width),
                   margin * trim.height / (frame.rotated ? source.width : source.height)};
  Frame copy = frame;
  copy.image = static_cast<AssetId>(brush.buffer.looks.imageOf(look, swaps));
  copy.source = {0, 0, source.width + 2 * margin, source.height + 2 * margin};
  copy.trim = {trim.x - grown.x, trim.y - grown.y, trim.width + 2 * grown.x, trim.height + 2 * grown.y};
  return copy;
}

void drawSprite(const Brush& brush, const Sprite& sprite, const Frame& frame, const Matrix& toScreen,
                std::span<const uint32_t> swaps) {
  const Brush styled = brush.with(sprite.opacity, sprite.blend);
  const Matrix placed = pictureToScreen(brush.target, sprite, sprite.box(frame), frame.size, toScreen);
  if (!sprite.isStyled() && swaps.empty())
    return styled.drawFrame(frame, placed, sprite.tint, Edges::anywhere);
  styled.drawFrame(restyled(brush, sprite, frame, swaps), placed, restyledTint(sprite), Edges::anywhere);
}

Matrix NinePatch::restyle(const Frame& copy) {
  const Vec2 grown{frame.trim.x - copy.trim.x, frame.trim.y - copy.trim.y};
  const Borders old = frame.borders;
  frame = copy;
  frame.size += grown * 2;
  frame.trim.x += grown.x;
  frame.trim.y += grown.y;
  frame.borders = {old.left + grown.x, old.top + grown.y, old.right + grown.x, old.bottom + grown.y};
  size += grown * 2;
  return {.x = -grown.x, .y = -grown.y};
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
