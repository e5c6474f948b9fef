#include "core/engine/hit_areas.h"
#include "core/engine/module.h"
#include "modules/text/bitmap_texts.h"
#include "modules/text/canvas_texts.h"
#include "modules/text/text_estimate.h"

namespace orrery {
namespace {

/// None if the text is hidden, or its font is not loaded.
const BitmapFont* shownFont(const World& world, const Row& row) {
  const auto& text = row.as<BitmapText>();
  return text.visible ? world.service<Assets>().find<BitmapFont>(text.font) : nullptr;
}

constexpr Drawing textDrawing{
    [](const World& /*world*/, const Row& row) {
      return row.as<Text>().visible ? std::optional(boundsOf(row.as<Text>())) : std::nullopt;
    },
    [](const DrawContext& /*context*/, const Brush& brush, const Row& row, const Matrix& toScreen) {
      if (row.as<Text>().visible) drawText(brush, row.as<Text>(), toScreen);
    }};

constexpr Drawing bitmapTextDrawing{
    [](const World& world, const Row& row) {
      const BitmapFont* font = shownFont(world, row);
      return font != nullptr ? std::optional(boundsOf(row.as<BitmapText>(), *font)) : std::nullopt;
    },
    [](const DrawContext& context, const Brush& brush, const Row& row, const Matrix& toScreen) {
      if (const BitmapFont* font = shownFont(context.world, row))
        drawBitmapText(brush, row.as<BitmapText>(), *font, toScreen);
    }};

bool isOnText(const World& /*world*/, const Row& row, Vec2 point) {
  return row.as<Text>().visible && isInBox(point, estimateBox(row.as<Text>()));
}

bool isOnBitmapText(const World& world, const Row& row, Vec2 point) {
  const BitmapFont* font = shownFont(world, row);
  return font != nullptr && isInBox(point, boxOf(row.as<BitmapText>(), *font));
}

constexpr HitTest textHits{.shows = isOnText, .isEstimate = true};
constexpr HitTest bitmapTextHits{.shows = isOnBitmapText, .isEstimate = true};

}  // namespace

void installText(Module& module) {
  module.component<Text>().with(textDrawing).with(textHits);
  module.component<BitmapText>().with(bitmapTextDrawing).with(bitmapTextHits);
}

}  // namespace orrery
