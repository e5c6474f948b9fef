#include "render/shapes.h"

#include "base/around.h"
#include "base/hasher.h"
#include "render/gradients.h"

namespace orrery {
namespace {

using commands::ShapeCommand;

bool hasPoints(const Shape& shape) {
  return shape.kind == ShapeKind::polygon || shape.kind == ShapeKind::line;
}

ShapeCommand figureOf(ShapeKind kind) {
  // In the order of ShapeKind.
  constexpr std::array figures{ShapeCommand::rectangle, ShapeCommand::ellipse, ShapeCommand::ellipse,
                               ShapeCommand::capsule,   ShapeCommand::polygon, ShapeCommand::line};
  return figures[static_cast<size_t>(kind)];
}

bool isInView(const Brush& brush, const Rect& bounds, const Matrix& toScreen) {
  return toScreen.determinant() != 0 && toScreen.bounds(bounds).overlaps(brush.target.view());
}

}  // namespace

Rect boxOf(const Shape& shape) {
  if (!hasPoints(shape)) {
    const Vec2 half = shape.kind == ShapeKind::circle ? Vec2{shape.radius, shape.radius} : shape.size / 2;
    return {-half.x, -half.y, 2 * half.x, 2 * half.y};
  }
  std::optional<Rect> box;
  for (const Value& item : shape.points.items()) {
    const Rect point{item.vector().x, item.vector().y, 0, 0};
    box = around(box.value_or(point), point);
  }
  return box.value_or(Rect{});
}

Rect boundsOf(const Shape& shape) {
  // A canvas lets a mitred corner reach five line widths from its point.
  const double margin = shape.strokeWidth * (hasPoints(shape) ? 5 : 1);
  const Rect box = boxOf(shape);
  return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

Rect boundsOf(const Text& text) {
  const auto bytes = static_cast<double>(text.text.size());
  const auto breaks = std::ranges::count_if(text.text, [](char c) { return c == '\n' || c == '\r'; });
  const double lines = text.width > 0 ? bytes : static_cast<double>(breaks + 1);
  Vec2 reach{text.size * (2 * bytes + 1), text.size * (lines * text.lineHeight + 2)};
  reach += {text.strokeWidth, text.strokeWidth};
  return {-reach.x, -reach.y, 2 * reach.x, 2 * reach.y};
}

void drawShape(const Brush& brush, const Shape& shape, const Matrix& toScreen) {
  if (shape.kind == ShapeKind::point || !isInView(brush, boundsOf(shape), toScreen)) return;
  commands::Shape command{.figure = figureOf(shape.kind),
                          .fill = std::bit_cast<uint32_t>(shape.fill),
                          .stroke = std::bit_cast<uint32_t>(shape.stroke),
                          .strokeWidth = static_cast<float>(shape.strokeWidth)};
  const bool isLine = shape.kind == ShapeKind::line;
  const bool strokesWithFill = isLine && shape.stroke.a == 0 && shape.strokeGradient.isNull();
  const Value& strokeGradient = strokesWithFill ? shape.fillGradient : shape.strokeGradient;
  if (strokesWithFill) command.stroke = command.fill;
  if (isLine) command.fill = 0;
  if (shape.strokeWidth == 0) command.stroke = 0;
  if (!isLine && !shape.fillGradient.isNull()) command.gradients |= commands::fillGradient;
  if (shape.strokeWidth > 0 && !strokeGradient.isNull()) command.gradients |= commands::strokeGradient;

  const Brush styled = brush.with(shape.opacity, shape.blend);
  const Rect box = boxOf(shape);
  if (shape.kind == ShapeKind::rectangle && command.stroke >> 24 == 0 && command.gradients == 0 &&
      toScreen.upright()) {
    // It lands just as a sprite of its size would, and the player needs no transform for it.
    Target exact = brush.target;
    exact.smooth = true;
    Quad quad;
    exact.place(quad, toScreen * Matrix::of(box), Edges::anywhere);
    command.box = {quad.x, quad.y, quad.a, quad.d};
    styled.place(command, {});
    return;
  }

  command.box = {static_cast<float>(box.x), static_cast<float>(box.y), static_cast<float>(box.width),
                 static_cast<float>(box.height)};
  const Vec2 anchor = toScreen.upright() && !hasPoints(shape) ? Vec2{box.x, box.y} : Vec2{};
  const size_t start = styled.place(command, brush.target.toDevice(brush.target.anchored(toScreen, anchor)));
  if ((command.gradients & commands::fillGradient) != 0)
    appendGradient(brush.buffer, start, shape.fillGradient, box);
  if ((command.gradients & commands::strokeGradient) != 0) {
    // With the outline's own width, so that a level line has a height for it to cross.
    const double width = shape.strokeWidth;
    appendGradient(brush.buffer, start, strokeGradient,
                   {box.x - width / 2, box.y - width / 2, box.width + width, box.height + width});
  }
  if (!hasPoints(shape)) return;
  for (const Value& item : shape.points.items()) {
    const std::array point{static_cast<float>(item.vector().x), static_cast<float>(item.vector().y)};
    brush.buffer.extend(start, point.data(), sizeof point);
  }
}

void drawText(const Brush& brush, const Text& text, const Matrix& toScreen) {
  if (text.text.empty() || text.size == 0 || !isInView(brush, boundsOf(text), toScreen)) return;
  Hasher hasher;
  hasher.addText(text.font);
  hasher.addText(text.text);
  hasher.addInteger(static_cast<uint32_t>(text.fontFile));
  hasher.addNumber(text.size);
  hasher.addNumber(text.width);
  hasher.addInteger((text.bold ? 1 : 0) + (text.italic ? 2 : 0));
  const commands::Text command{.id = std::bit_cast<std::array<uint32_t, 2>>(hasher.digest()),
                               .familyBytes = static_cast<uint32_t>(text.font.size()),
                               .textBytes = static_cast<uint32_t>(text.text.size()),
                               .bold = text.bold ? 1U : 0U,
                               .italic = text.italic ? 1U : 0U,
                               .size = static_cast<float>(text.size),
                               .wrapWidth = static_cast<float>(text.width),
                               .lineHeight = static_cast<float>(text.size * text.lineHeight),
                               .align = static_cast<uint32_t>(text.align),
                               .baseline = static_cast<uint32_t>(text.baseline),
                               .color = std::bit_cast<uint32_t>(text.color),
                               .stroke = text.strokeWidth > 0 ? std::bit_cast<uint32_t>(text.stroke) : 0,
                               .strokeWidth = static_cast<float>(text.strokeWidth),
                               .fontFile = static_cast<uint32_t>(text.fontFile),
                               .underline = text.underline ? 1U : 0U,
                               .strikethrough = text.strikethrough ? 1U : 0U};
  const Matrix toDevice = brush.target.toDevice(brush.target.anchored(toScreen));
  const size_t start = brush.with(text.opacity).place(command, toDevice);
  brush.buffer.extend(start, text.font.data(), text.font.size());
  brush.buffer.extend(start, text.text.data(), text.text.size());
}

}  // namespace orrery
