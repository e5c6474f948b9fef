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
    if (world.trait<Recoloring>(pool->type().index) != nullptr) kinds_.back() = Kind::recoloring;
    if (drawings_.back() != nullptr && drawings_.back()->isBehind) kinds_.back() = Kind::behind;
    if (world.trait<Grouping>(pool->type().index) != nullptr) groups_ = pool.get();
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
  Rect whole = around(frame->trim, {0, 0, frame->size.x, frame->size.y});
  if (row.as<Sprite>().hasOutline()) whole = grownBy(whole, std::ceil(row.as<Sprite>().outlineWidth));
  const Vec2 over{(whole.width / frame->size.x - 1) * box.width,
                  (whole.height / frame->size.y - 1) * box.height};
  return Rect{box.x - over.x, box.y - over.y, box.width + 2 * over.x, box.height + 2 * over.y};
}

void Entities::drawNineSlice(const Brush& brush, const Row& row, const NineSlice& slices, const Frame& frame,
                             const Matrix& toScreen) {
  const auto& sprite = row.as<Sprite>();
  NinePatch patch = NinePatch::of(sprite, slices, frame);
  Matrix placed = patch.placement(brush.target, sprite, toScreen);
  Color tint = sprite.tint;
  if (sprite.isStyled() || !swaps_.empty()) {
    placed = placed * patch.restyle(restyled(brush, sprite, frame, swaps_));
    tint = restyledTint(sprite);
  }
  const Brush styled = brush.with(sprite.opacity, sprite.blend);
  if (placed.upright() || placed.quarterTurned()) return patch.draw(styled, placed, tint);
  // Slanted pieces would each be antialiased, and show seams. So they are joined upright, and turned as one.
  context_.chunks.add(styled, Mosaic(row.stamp, patch, tint), placed);
  context_.chunks.flush();
}

void Entities::draw(const Brush& brush, const Row& row, const Matrix& toScreen) {
  const Drawing* drawing = drawings_[row.type];
  if (drawing == nullptr || !drawing->usesChunks) context_.chunks.flush();
  if (drawing != nullptr) return drawing->draw(context_, brush, row, toScreen);
  if (kinds_[row.type] != Kind::sprite) return;
  const auto& frame = shaper_.frameOf(row.as<Sprite>());
  if (!frame) return;
  const NineSlice* slices = nullptr;
  swaps_.clear();
  for (const Row* other = row.owner->firstRow->next; other != nullptr; other = other->next) {
    if (kinds_[other->type] == Kind::nineSlice && !other->is(Row::removed)) slices = &other->as<NineSlice>();
    if (kinds_[other->type] == Kind::recoloring && other->shown())
      context_.world.trait<Recoloring>(other->type)->listSwaps(*other, swaps_);
  }
  if (slices != nullptr) return drawNineSlice(brush, row, *slices, *frame, toScreen);
  drawSprite(brush, row.as<Sprite>(), *frame, toScreen, swaps_);
}

inline void Entities::drawComponents(const Brush& brush, const Node& entity, const Matrix& toScreen) {
  for (const Row* row = entity.firstRow->next; row != nullptr; row = row->next) {
    if (kinds_[row->type] == Kind::behind && row->shown()) draw(brush, *row, toScreen);
  }
  for (const Row* row = entity.firstRow->next; row != nullptr; row = row->next) {
    const Kind kind = kinds_[row->type];
    if (kind != Kind::none && kind != Kind::behind && row->shown()) draw(brush, *row, toScreen);
  }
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

inline bool Entities::placeUpright(const Sprite& sprite, const Pose& pose, const Brush* brush,
                                   UprightSprite& placed) {
  if (pose.rotation != 0) return false;
  const std::optional<UprightSprite>& own = shaper_.uprightOf(sprite, brush);
  if (!own) return false;
  placed = {own->corner * pose.scale + pose.position, own->extent * pose.scale, own->swatch, own->blend};
  return true;
}

bool Entities::freeze(const Node& entity, UprightSprite& frozen) {
  const Sprite* sprite = loneSpriteOf(entity);
  // A styled sprite must declare its look in every frame.
  if (sprite == nullptr || sprite->isStyled()) return false;
  if (!placeUpright(*sprite, placements_.current(entity), nullptr, frozen)) return false;
  return !context_.assets.find(sprite->image)->isAnimated(sprite->frame, context_.time);
}

void Entities::draw(const Brush& brush, std::span<const Ranked> entities, const Matrix& toScreen,
                    const View& view, const Row* outer) {
  if (groups_ == nullptr || groups_->size() == 0) return drawUngrouped(brush, entities, toScreen, view);
  const Grouping& grouping = *context_.world.trait<Grouping>(groups_->type().index);
  const auto groupAt = [&](size_t i) { return grouping.groupOf(context_.world, *entities[i].node, outer); };
  while (!entities.empty()) {
    const Row* group = groupAt(0);
    size_t count = 1;
    while (count < entities.size() && groupAt(count) == group) count++;
    if (group == nullptr) {
      drawUngrouped(brush, entities.first(count), toScreen, view);
    } else {
      context_.chunks.flush();
      grouping.draw({*this, context_, placements_, view, brush, toScreen, *group, entities.first(count)});
    }
    entities = entities.subspan(count);
  }
}

void Entities::drawUngrouped(const Brush& brush, std::span<const Ranked> entities, const Matrix& toScreen,
                             const View& view) {
  shaper_.forget();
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
      if (lone == nullptr || !placeUpright(*lone, pose, &brush, placed)) {
        if (!isOnScreen(entity)) drawComponents(brush, entity, toScreen * Matrix::of(pose));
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
