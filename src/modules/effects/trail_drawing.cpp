#include "core/base/around.h"
#include "modules/effects/palette.h"
#include "modules/effects/trail.h"

namespace orrery {
namespace {

/// A point of a ribbon's middle line.
struct Knot {
  Vec2 position;
  /// 0 at the entity, and 1 where the trail runs out.
  double age = 0;
  /// From the middle to one edge.
  Vec2 side{};
};

Knot knotAtAge(const Knot& younger, const Knot& older, double age) {
  const double share = older.age > younger.age ? (age - younger.age) / (older.age - younger.age) : 0;
  return {younger.position + (older.position - younger.position) * share, age,
          younger.side + (older.side - younger.side) * share};
}

void findSides(std::span<Knot> knots, const Trail& trail) {
  for (size_t i = 0; i < knots.size(); i++) {
    const Vec2 along = knots[std::min(i + 1, knots.size() - 1)].position - knots[i > 0 ? i - 1 : 0].position;
    const double width = trail.width + (trail.endWidth - trail.width) * knots[i].age;
    if (along != Vec2{}) knots[i].side = Vec2{-along.y, along.x} * (width / 2 / length(along));
  }
}

/// Fills the part of a ribbon that is younger than `age`.
void fillRibbon(const Brush& brush, std::span<const Knot> knots, double age, Color color,
                const Matrix& toDevice) {
  size_t count = 0;
  while (count < knots.size() && knots[count].age <= age) count++;
  if (count == 0) return;
  const Knot last = count < knots.size() ? knotAtAge(knots[count - 1], knots[count], age) : knots.back();
  const size_t start = brush.place(
      commands::Shape{.figure = commands::ShapeCommand::polygon, .fill = std::bit_cast<uint32_t>(color)}, {});
  const auto add = [&](Vec2 corner) {
    const Vec2 at = toDevice.apply(corner);
    const std::array point{static_cast<float>(at.x), static_cast<float>(at.y)};
    brush.buffer.extend(start, point.data(), sizeof point);
  };
  for (size_t i = 0; i < count; i++) add(knots[i].position + knots[i].side);
  add(last.position + last.side);
  add(last.position - last.side);
  for (size_t i = count; i-- > 0;) add(knots[i].position - knots[i].side);
}

/// Pieces laid end to end would show seams. So a ribbon fades by coats, each shorter than the one before.
void drawRibbon(const Brush& brush, const Trail& trail, std::span<Knot> knots, const Matrix& toScreen) {
  if (knots.size() < 2) return;
  Rect bounds{knots[0].position.x, knots[0].position.y, 0, 0};
  for (const Knot& knot : knots) bounds = around(bounds, {knot.position.x, knot.position.y, 0, 0});
  if (!isInView(brush, grownBy(bounds, std::max(trail.width, trail.endWidth)), toScreen)) return;
  findSides(knots, trail);
  const int coats = trail.fades ? 12 : 1;
  const double gain = brush.opacity * trail.color.a / 255 / coats;
  const Color color{trail.color.r, trail.color.g, trail.color.b, 255};
  Brush coat = brush;
  for (int i = 0; i < coats; i++) {
    coat.opacity = brush.blend == Blend::add ? gain : std::min(gain / (1 - gain * i), 1.0);
    fillRibbon(coat, knots, 1 - static_cast<double>(i) / coats, color, brush.target.toDevice(toScreen));
  }
}

/// `lag` is how long before the last tick's end the frame is. `head` is where the entity is drawn.
void drawRibbons(const Brush& brush, const Trail& trail, double lag, Vec2 head, const Matrix& toScreen) {
  std::vector<Knot> knots;
  if (trail.isJoined) knots.push_back({head});
  for (size_t i = trail.points.size(); i-- > 0;) {
    const Trail::Point& point = trail.points[i];
    const Knot knot{point.pose.position, (point.age - lag) / trail.duration};
    if (knots.empty() ? knot.age >= 0 : knot.age > 0) {
      // Where the entity rested, the ribbon goes on from the age at which the rest began.
      if (!knots.empty() && length(knot.position - knots.back().position) < 1e-6) knots.pop_back();
      knots.push_back(knot);
    }
    if (!point.isFirst && i > 0) continue;
    drawRibbon(brush, trail, knots, toScreen);
    knots.clear();
  }
}

void drawCopies(const DrawContext& context, const Brush& brush, const Row& row, double lag) {
  const auto& trail = row.as<Trail>();
  const Sprite* own = context.world.get<Sprite>(*row.owner);
  if (own == nullptr || !own->visible) return;
  const std::vector<uint32_t> swaps = paletteSwapsOf(context.world, *row.owner);
  Sprite copy = *own;
  copy.fill = trail.fill;
  copy.outline = transparent;
  if (trail.blend != Blend::normal) copy.blend = trail.blend;
  for (const Trail::Point& point : trail.points) {
    const double age = (point.age - lag) / trail.duration;
    if (age <= 0 || age >= 1) continue;
    copy.frame = point.frame;
    copy.flipX = point.flipX;
    copy.flipY = point.flipY;
    copy.opacity = own->opacity * (trail.fades ? 1 - age : 1);
    if (const auto frame = copy.currentFrame(context.assets, context.time))
      drawSprite(brush, copy, *frame, context.layerToScreen * Matrix::of(point.pose), swaps);
  }
}

}  // namespace

void drawTrail(const DrawContext& context, const Brush& brush, const Row& row, const Matrix& toScreen) {
  const auto& trail = row.as<Trail>();
  const Matrix& layerToScreen = context.layerToScreen;
  if (trail.duration == 0 || trail.opacity == 0 || layerToScreen.determinant() == 0) return;
  const Brush styled = brush.with(trail.opacity, trail.blend);
  const double lag = (1 - context.alpha) * trail.lastStep;
  if (trail.kind == TrailKind::sprite) return drawCopies(context, styled, row, lag);
  drawRibbons(styled, trail, lag, layerToScreen.inverse().apply({toScreen.x, toScreen.y}), layerToScreen);
}

}  // namespace orrery
