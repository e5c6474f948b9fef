#include "core/render/entities.h"

#include "core/base/around.h"
#include "core/render/backdrops.h"
#include "core/render/overlay.h"
#include "core/render/shapes.h"
#include "core/render/sprites.h"

namespace orrery {
namespace {

/// An author's `draw` hook, which may draw anywhere.
const Drawing hookDrawing{
    [](const World& /*world*/, const Row& /*row*/) { return std::optional(endless); },
    [](const DrawContext& /*context*/, const Brush& brush, const Row& row, const Matrix& toScreen) {
      brush.place(commands::Hook{.row = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&row))},
                  brush.target.toDevice(brush.target.anchored(toScreen)));
    }};

const Drawing* drawingOf(const World& world, const ComponentType& type) {
  if (&type == &world.type<Shape>()) return &shapeDrawing;
  if (&type == &world.type<Backdrop>()) return &backdropDrawing;
  return type.has(Hook::draw) ? &hookDrawing : world.trait<Drawing>(type.index);
}

}  // namespace

void Entities::beginFrame(double time) {
  const World& world = context_.world;
  context_.time = time;
  shaper_.beginFrame(time);
  if (kinds_.size() == world.pools().size()) return;
  kinds_.clear();
  drawings_.clear();
  for (const auto& pool : world.pools()) {
    drawings_.push_back(drawingOf(world, pool->type()));
    kinds_.push_back(drawings_.back() != nullptr ? Kind::other : Kind::none);
    if (world.trait<OnScreen>(pool->type().index) != nullptr) kinds_.back() = Kind::onScreen;
  }
  kinds_[world.type<Sprite>().index] = Kind::sprite;
  kinds_[world.type<NineSlice>().index] = Kind::nineSlice;
}

bool Entities::isOnScreen(const Node& entity) const {
  const Row* row = entity.firstRow;
  while (row != nullptr && (kinds_[row->type] != Kind::onScreen || row->is(Row::removed))) row = row->next;
  return row != nullptr;
}

std::optional<Rect> Entities::boundsOf(const Node& entity) {
  std::optional<Rect> all;
  if (isOnScreen(entity)) return all;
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
  if (const Drawing* drawing = drawings_[row.type]) return drawing->bounds(context_.world, row);
  if (kinds_[row.type] != Kind::sprite) return {};
  const auto& frame = shaper_.frameOf(row.as<Sprite>());
  if (!frame) return {};
  // A tile's offset can put its pixels outside its box, and a flip on the other side.
  const Rect box = row.as<Sprite>().box(*frame);
  const Rect whole = around(frame->trim, {0, 0, frame->size.x, frame->size.y});
  const Vec2 over{(whole.width / frame->size.x - 1) * box.width,
                  (whole.height / frame->size.y - 1) * box.height};
  return Rect{box.x - over.x, box.y - over.y, box.width + 2 * over.x, box.height + 2 * over.y};
}

void Entities::drawNineSlice(const Brush& brush, const Row& row, const NineSlice& slices, const Frame& frame,
                             const Matrix& toScreen) {
  const auto& sprite = row.as<Sprite>();
  const NinePatch patch = NinePatch::of(sprite, slices, frame);
  const Matrix placed = patch.placement(brush.target, sprite, toScreen);
  const Brush styled = brush.with(sprite.opacity, sprite.blend);
  if (placed.upright() || placed.quarterTurned()) return patch.draw(styled, placed, sprite.tint);
  // Slanted pieces would each be antialiased, and show seams. So they are joined upright, and turned as one.
  context_.chunks.add(styled, Mosaic(row.stamp, patch, sprite.tint), placed);
  context_.chunks.flush();
}

void Entities::draw(const Brush& brush, const Row& row, const Matrix& toScreen) {
  const Drawing* drawing = drawings_[row.type];
  if (drawing == nullptr || !drawing->usesChunks) context_.chunks.flush();
  if (drawing != nullptr) return drawing->draw(context_, brush, row, toScreen);
  if (kinds_[row.type] != Kind::sprite) return;
  const auto& frame = shaper_.frameOf(row.as<Sprite>());
  if (!frame) return;
  const NineSlice* slices = context_.world.get<NineSlice>(*row.owner);
  if (slices != nullptr) return drawNineSlice(brush, row, *slices, *frame, toScreen);
  drawSprite(brush, row.as<Sprite>(), *frame, toScreen);
}

inline const Sprite* Entities::loneSpriteOf(const Node& entity) const {
  const Sprite* sprite = nullptr;
  for (const Row* row = entity.firstRow->next; row != nullptr; row = row->next) {
    const Kind kind = kinds_[row->type];
    if (kind == Kind::none) continue;
    if (kind != Kind::sprite || !row->shown()) return nullptr;
    sprite = &row->as<Sprite>();
  }
  return sprite;
}

inline bool Entities::placeUpright(const Sprite& sprite, const Pose& pose, UprightSprite& placed) {
  if (pose.rotation != 0) return false;
  const std::optional<UprightSprite>& own = shaper_.uprightOf(sprite);
  if (!own) return false;
  placed = {own->corner * pose.scale + pose.position, own->extent * pose.scale, own->swatch, own->blend};
  return true;
}

bool Entities::freeze(const Node& entity, UprightSprite& frozen) {
  const Sprite* sprite = loneSpriteOf(entity);
  if (sprite == nullptr || !placeUpright(*sprite, placements_.current(entity), frozen)) return false;
  return !context_.assets.find(sprite->image)->isAnimated(sprite->frame, context_.time);
}

void Entities::draw(const Brush& brush, std::span<const Ranked> entities, const Matrix& toScreen,
                    const View& view) {
  const double alpha = view.alpha;
  context_.layerToScreen = toScreen;
  context_.alpha = alpha;
  const bool upright = toScreen.b == 0 && toScreen.c == 0;
  const bool isOneToOne = brush.isOneToOne(toScreen);
  UprightSprite placed;
  for (const Ranked& ranked : entities) {
    // Skip what is out of view, or it would split a stack of mosaics, which are filtered differently when
    // apart.
    if (context_.chunks.hasStack() && !mayShow(*ranked.node, brush.target, toScreen, alpha)) continue;
    const UprightSprite* sprite = upright ? ranked.frozen : nullptr;
    if (sprite == nullptr) {
      const Node& entity = *ranked.node;
      const Pose pose = view.poseOf(placements_, entity);
      const Sprite* lone = upright ? loneSpriteOf(entity) : nullptr;
      if (lone == nullptr || !placeUpright(*lone, pose, placed)) {
        if (isOnScreen(entity)) continue;
        const Matrix ownToScreen = toScreen * Matrix::of(pose);
        for (const Row* row = entity.firstRow->next; row != nullptr; row = row->next) {
          if (kinds_[row->type] != Kind::none && row->shown()) draw(brush, *row, ownToScreen);
        }
        continue;
      }
      sprite = &placed;
    }
    context_.chunks.flush();
    if (isOneToOne && sprite->hasOwnSize()) {
      const Vec2 corner{Target::floorPixel(sprite->corner.x + toScreen.x),
                        Target::floorPixel(sprite->corner.y + toScreen.y)};
      brush.buffer.addCopy(corner, sprite->swatch, brush.target,
                           sprite->blend != Blend::normal ? sprite->blend : brush.blend, brush.batch);
    } else {
      brush.drawUpright(*sprite, toScreen);
    }
  }
}

}  // namespace orrery
