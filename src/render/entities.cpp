#include "render/entities.h"

#include "base/around.h"
#include "particles/emitter.h"
#include "render/bitmap_texts.h"
#include "render/gradients.h"
#include "render/shapes.h"
#include "render/sprites.h"

namespace orrery {

void Entities::beginFrame(double time) {
  time_ = time;
  shaper_.beginFrame(time);
  if (kinds_.size() == world_.pools().size()) return;
  kinds_.clear();
  for (const auto& pool : world_.pools())
    kinds_.push_back(pool->type().has(Hook::draw) ? Kind::hook : Kind::none);
  kinds_[world_.type<Sprite>().index] = Kind::sprite;
  kinds_[world_.type<NineSlice>().index] = Kind::nineSlice;
  kinds_[world_.type<Shape>().index] = Kind::shape;
  kinds_[world_.type<Text>().index] = Kind::text;
  kinds_[world_.type<BitmapText>().index] = Kind::bitmapText;
  kinds_[world_.type<Backdrop>().index] = Kind::backdrop;
  kinds_[world_.type<TileMap>().index] = Kind::tileMap;
  kinds_[world_.type<Emitter>().index] = Kind::emitter;
}

bool Entities::isAnimatedTile(const Sprite& sprite) const {
  const Asset* asset = assets_.find(sprite.image);
  return asset != nullptr && asset->kind() == AssetKind::map &&
         static_cast<const MapAsset*>(asset)->nextChange(static_cast<Gid>(sprite.frame), time_) != never;
}

std::optional<Frame> Entities::frameOf(const Backdrop& backdrop) const {
  const Asset* asset = assets_.find(backdrop.image);
  return asset != nullptr ? asset->frame(0, time_) : std::nullopt;
}

std::optional<TileMapView> Entities::viewOf(const TileMap& tileMap) const {
  return tileMap.visible ? TileMapView::of(tileMap, assets_) : std::nullopt;
}

std::optional<Rect> Entities::boundsOf(const Node& entity) {
  std::optional<Rect> all;
  for (const Row* row = entity.firstRow; row != nullptr; row = row->next) {
    if (!row->shown()) continue;
    if (const auto bounds = boundsOf(*row)) all = all ? around(*all, *bounds) : *bounds;
  }
  return all;
}

bool Entities::mayShow(const Node& entity, const Target& target, const Matrix& toScreen, double alpha) {
  const std::optional<Rect> bounds = boundsOf(entity);
  return bounds && Matrix::of(placements_.at(entity, alpha))
                       .bounds(*bounds)
                       .overlaps(toScreen.inverse().bounds(target.view()));
}

std::optional<Rect> Entities::boundsOf(const Row& row) {
  switch (kinds_[row.type]) {
    case Kind::sprite:
      if (const auto& frame = shaper_.frameOf(row.as<Sprite>())) {
        // A tile's offset can put its pixels outside its box, and a flip on the other side.
        const Rect box = row.as<Sprite>().box(*frame);
        const Rect whole = around(frame->trim, {0, 0, frame->size.x, frame->size.y});
        const Vec2 over{(whole.width / frame->size.x - 1) * box.width,
                        (whole.height / frame->size.y - 1) * box.height};
        return Rect{box.x - over.x, box.y - over.y, box.width + 2 * over.x, box.height + 2 * over.y};
      }
      break;
    case Kind::shape:
      if (row.as<Shape>().visible) return orrery::boundsOf(row.as<Shape>());
      break;
    case Kind::text:
      if (row.as<Text>().visible) return orrery::boundsOf(row.as<Text>());
      break;
    case Kind::bitmapText:
      if (const auto& text = row.as<BitmapText>(); text.visible) {
        if (const auto font = assets_.share<BitmapFont>(text.font)) return orrery::boundsOf(text, *font);
      }
      break;
    case Kind::backdrop:
      if (!row.as<Backdrop>().gradient.isNull()) return endless;
      if (const auto frame = frameOf(row.as<Backdrop>())) return orrery::boundsOf(row.as<Backdrop>(), *frame);
      break;
    case Kind::tileMap:
      if (const auto view = viewOf(row.as<TileMap>())) return view->bounds();
      break;
    // Particles need not be near their entity, so an emitter culls itself.
    case Kind::emitter:
    case Kind::hook: return endless;
    case Kind::nineSlice:
    case Kind::none: break;
  }
  return {};
}

void Entities::drawBackdrop(const Brush& brush, const Row& row, const Matrix& toScreen) {
  const auto& backdrop = row.as<Backdrop>();
  const Brush styled = brush.with(backdrop.opacity);
  const bool repeats = backdrop.repeatX || backdrop.repeatY;
  if (!repeats || !backdrop.gradient.isNull()) chunks_.flush();
  if (!backdrop.gradient.isNull()) fillView(styled, backdrop.gradient);
  const auto frame = frameOf(backdrop);
  if (!frame) return;
  if (repeats) return chunks_.add(styled, Mosaic(row.stamp, backdrop, *frame), toScreen);
  styled.drawFrame(*frame, toScreen, backdrop.tint, Edges::onPixels);
}

void Entities::drawNineSlice(const Brush& brush, const Row& row, const NineSlice& slices, const Frame& frame,
                             const Matrix& toScreen) {
  const auto& sprite = row.as<Sprite>();
  const NinePatch patch = NinePatch::of(sprite, slices, frame);
  const Matrix placed = patch.placement(brush.target, sprite, toScreen);
  const Brush styled = brush.with(sprite.opacity, sprite.blend);
  if (placed.upright() || placed.quarterTurned()) return patch.draw(styled, placed, sprite.tint);
  // Slanted pieces would each be antialiased, and show seams. So they are joined upright, and turned as one.
  chunks_.add(styled, Mosaic(row.stamp, patch, sprite.tint), placed);
  chunks_.flush();
}

void Entities::draw(const Brush& brush, const Row& row, const Matrix& toScreen) {
  if (kinds_[row.type] != Kind::tileMap && kinds_[row.type] != Kind::backdrop) chunks_.flush();
  switch (kinds_[row.type]) {
    case Kind::sprite:
      if (const auto& frame = shaper_.frameOf(row.as<Sprite>())) {
        const NineSlice* slices = world_.get<NineSlice>(*row.owner);
        if (slices != nullptr) return drawNineSlice(brush, row, *slices, *frame, toScreen);
        drawSprite(brush, row.as<Sprite>(), *frame, toScreen);
      }
      break;
    case Kind::shape:
      if (row.as<Shape>().visible) drawShape(brush, row.as<Shape>(), toScreen);
      break;
    case Kind::text:
      if (row.as<Text>().visible) drawText(brush, row.as<Text>(), toScreen);
      break;
    case Kind::bitmapText:
      if (const auto& text = row.as<BitmapText>(); text.visible) {
        if (const auto font = assets_.share<BitmapFont>(text.font))
          drawBitmapText(brush, text, *font, toScreen);
      }
      break;
    case Kind::backdrop: drawBackdrop(brush, row, toScreen); break;
    case Kind::tileMap:
      if (const auto& tileMap = row.as<TileMap>(); const auto view = viewOf(tileMap))
        chunks_.add(brush.with(tileMap.opacity), Mosaic(row.stamp, tileMap, *view), toScreen);
      break;
    case Kind::emitter: emitters_.draw(brush, row.as<Emitter>(), assets_, toScreen); break;
    case Kind::hook:
      brush.place(commands::Hook{.row = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&row))},
                  brush.target.toDevice(brush.target.anchored(toScreen)));
      break;
    case Kind::nineSlice:
    case Kind::none: break;
  }
}

}  // namespace orrery
