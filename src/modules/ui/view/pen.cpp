#include "modules/ui/view/pen.h"

#include "core/base/around.h"
#include "core/render/sprites.h"

namespace orrery::ui {

void Pen::clipTo(const Rect& area) {
  const Target& whole = base_.target;
  // Pixel art is drawn at whole pixels, which a clip between them would cut.
  const Vec2 first = whole.snap({area.x, area.y});
  const Vec2 size = -whole.snap({-area.right(), -area.bottom()}) - first;
  const Rect onCanvas =
      whole.toDevice({}).bounds(whole.pixelArt ? Rect{first.x, first.y, size.x, size.y} : area);
  const auto edge = [](double at, int low, int high) {
    return static_cast<int>(std::clamp<double>(std::round(at), low, high));
  };
  const PixelBox& canvas = whole.clip;
  PixelBox box{edge(onCanvas.x, canvas.left, canvas.right), edge(onCanvas.y, canvas.top, canvas.bottom),
               edge(onCanvas.right(), canvas.left, canvas.right),
               edge(onCanvas.bottom(), canvas.top, canvas.bottom)};
  if (area.empty()) box = {};
  using Edges = std::array<int, 4>;
  if (std::bit_cast<Edges>(box) == std::bit_cast<Edges>(target_.clip)) return;
  if (isClipped_) base_.buffer.add(commands::Op::endClip);
  target_.clip = box;
  isClipped_ = std::bit_cast<Edges>(box) != std::bit_cast<Edges>(canvas);
  if (isClipped_) base_.buffer.add(commands::Clip{.box = box});
}

void Pen::shape(const Rect& rect, Color fill, Color stroke, double strokeWidth, double radius) const {
  if (strokeWidth <= 0) stroke = transparent;
  if (rect.empty() || (fill.a == 0 && stroke.a == 0)) return;
  Rect box = rect;
  if (toScreen_.upright()) {
    // Edges between pixels are sharp. Round shapes are finer than the pixels of pixel art, so they take the
    // canvas's.
    Target grid = target_;
    grid.pixelArt &= radius == 0;
    const Matrix toOwn = toScreen_.inverse();
    const Vec2 first = toOwn.apply(grid.snap(toScreen_.apply({rect.x, rect.y})));
    const Vec2 last = toOwn.apply(grid.snap(toScreen_.apply({rect.right(), rect.bottom()})));
    box = {first.x, first.y, last.x - first.x, last.y - first.y};
    const double pixel = 1 / std::abs(toScreen_.a * (grid.pixelArt ? 1 : grid.scale.x));
    strokeWidth = std::max(1.0, std::round(strokeWidth / pixel)) * pixel;
  }
  // A canvas centres a line on its path.
  const double inset = stroke.a > 0 ? strokeWidth / 2 : 0;
  box = grownBy(box, -inset);
  if (box.empty()) return;
  const commands::Shape command{.box = {static_cast<float>(box.x), static_cast<float>(box.y),
                                        static_cast<float>(box.width), static_cast<float>(box.height)},
                                .fill = std::bit_cast<uint32_t>(fill),
                                .stroke = std::bit_cast<uint32_t>(stroke),
                                .strokeWidth = static_cast<float>(strokeWidth),
                                .radius = static_cast<float>(std::max(0.0, radius - inset))};
  brush().place(command, target_.toDevice(toScreen_));
}

void Pen::frame(const Rect& rect, const Look& look, Color background) const {
  const Asset* asset = background.a == 0 ? assets_.find(look.image) : nullptr;
  if (const auto skin = asset != nullptr ? asset->frame(0, 0) : std::nullopt) {
    nineSlice(*skin, Sides::of(look.values["slice"]), rect, look.tint);
  } else {
    shape(rect, background.a > 0 ? background : look.background, look.border, look.borderWidth, look.radius);
  }
  shape(rect, transparent, look.ring, look.ringWidth, look.radius);
}

void Pen::nineSlice(Frame frame, const Sides& slice, const Rect& rect, Color tint) const {
  if (slice != Sides()) frame.borders = {slice.left, slice.top, slice.right, slice.bottom};
  if (!rect.empty())
    NinePatch{frame, rect.size()}.draw(brush(), toScreen_ * Matrix{.x = rect.x, .y = rect.y}, tint);
}

void Pen::arrow(const Rect& rect, Vec2 way, Color color) const {
  const double reach = std::min(rect.width, rect.height) * 0.22;
  const Vec2 middle{rect.x + rect.width / 2, rect.y + rect.height / 2};
  const Vec2 side{way.y * reach, -way.x * reach};
  const size_t start = brush().place(
      commands::Shape{.figure = commands::ShapeCommand::polygon, .fill = std::bit_cast<uint32_t>(color)},
      target_.toDevice(toScreen_));
  for (const Vec2 corner : {middle + way * (reach * 0.7), middle - way * (reach * 0.7) + side,
                            middle - way * (reach * 0.7) - side}) {
    const std::array point{static_cast<float>(corner.x), static_cast<float>(corner.y)};
    base_.buffer.extend(start, point.data(), sizeof point);
  }
}

void Pen::fitted(Paragraph& paragraph, const Rect& rect, const Ink& ink) const {
  const double width = paragraph.fit(INFINITY).x;
  if (rect.empty() || width <= 0) return;
  const double scale = std::min(1.0, rect.width / width);
  const Matrix placed =
      Matrix::of(Pose{{rect.x + rect.width / 2, rect.y + rect.height / 2}, 0, {scale, scale}});
  paragraph.draw(brush(), {}, toScreen_ * placed, {.ink = ink, .align = 0.5});
}

void Pen::picture(const Sprite& sprite, const Rect& rect, double time) const {
  const auto frame = sprite.currentFrame(assets_, time);
  if (!frame || !sprite.visible || rect.empty()) return;
  const Rect own = sprite.box(*frame);
  const double scale = std::min(rect.width / own.width, rect.height / own.height);
  const Vec2 middle{rect.x + rect.width / 2, rect.y + rect.height / 2};
  const Vec2 origin = middle - Vec2{own.x + own.width / 2, own.y + own.height / 2} * scale;
  drawSprite(brush(), sprite, *frame, toScreen_ * Matrix::of(Pose{origin, 0, {scale, scale}}));
}

}  // namespace orrery::ui
