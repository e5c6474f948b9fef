#include "modules/effects/canvas.h"

#include "core/render/drawing_order.h"
#include "core/scene/shape.h"
#include "core/scene/transform.h"
#include "core/world/saved.h"
#include "modules/effects/palette.h"

namespace orrery {
namespace {

using MatrixNumbers = std::array<double, 6>;

void addStamp(const World& world, Canvas& canvas, Canvas::Stamp stamp) {
  Hasher hasher;
  hasher.addInteger(canvas.stamps.empty() ? 0 : canvas.stamps.back().digest);
  hasher.addInteger(stamp.erases ? 1 : 0);
  for (const double number : std::bit_cast<MatrixNumbers>(stamp.toImage)) hasher.addNumber(number);
  for (const uint32_t color : stamp.swaps) hasher.addInteger(color);
  for (const Field& field : stamp.component.type().fields)
    hashField(field, stamp.component.data(), world.schema.assetPaths, hasher);
  stamp.digest = hasher.digest();
  canvas.stamps.push_back(std::move(stamp));
}

Matrix imageToWorld(const World& world, const Row& row) {
  const auto& canvas = row.as<Canvas>();
  const Sprite* own = world.get<Sprite>(*row.owner);
  const Sprite sprite = own != nullptr ? *own : Sprite{};
  const Vec2 size{static_cast<double>(canvas.width), static_cast<double>(canvas.height)};
  const Rect box = sprite.box(Frame::plain(AssetId::none, {0, 0, size.x, size.y}));
  return Matrix::of(worldPose(*row.owner)) * Matrix{(sprite.flipX ? -box.width : box.width) / size.x,
                                                    0,
                                                    0,
                                                    (sprite.flipY ? -box.height : box.height) / size.y,
                                                    sprite.flipX ? box.right() : box.x,
                                                    sprite.flipY ? box.bottom() : box.y};
}

Status stampEntity(World& world, Row& row, Node& entity, bool erases) {
  const Matrix toWorld = imageToWorld(world, row);
  if (row.is(Row::removed) || !(std::abs(toWorld.determinant()) > 1e-18)) return {};
  if (!entity.is(NodeKind::entity))
    return fail(Code::invalidValue, "A Canvas draws entities, not ", world.label(entity), ".");
  std::vector<Ranked> members;
  // The entity itself may be switched off, so that it shows nowhere else.
  for (const Node* node = &entity; node != nullptr;) {
    const bool shows = node == &entity || (node->active && node->alive());
    if (shows) members.push_back(Ranked::of(*node));
    node = nextInTree(*node, entity, !shows);
  }
  std::vector<Ranked> scratch;
  sortForDrawing(members, scratch);

  std::vector<Canvas::Stamp> added;
  for (const Ranked& member : members) {
    const Matrix toImage = toWorld.inverse() * Matrix::of(worldPose(*member.node));
    for (const Row* part = member.node->firstRow; part != nullptr; part = part->next) {
      const ComponentType& type = world.pool(part->type).type();
      const bool shows = (&type == &world.type<Sprite>() && part->as<Sprite>().visible) ||
                         (&type == &world.type<Shape>() && part->as<Shape>().visible);
      if (shows && !part->is(Row::removed) && !part->is(Row::disabled))
        added.push_back({Record(type, part->data()), toImage, paletteSwapsOf(world, *member.node), erases});
    }
  }
  auto& canvas = row.as<Canvas>();
  if (added.empty())
    return fail(Code::invalidValue, "A Canvas draws sprites and shapes, and ", world.label(entity),
                " has no visible one.");
  if (canvas.stamps.size() + added.size() > Canvas::maxStamps) {
    return fail(Code::limitExceeded, "The Canvas of ", world.label(*row.owner),
                " can hold 100,000 sprites and shapes. Clear it, or use several.");
  }
  world.pool<Canvas>().mark(row);
  for (Canvas::Stamp& stamp : added) addStamp(world, canvas, std::move(stamp));
  return {};
}

/// Only those that are not at their defaults.
Value changedFields(const Record& record, const AssetPaths& paths) {
  Value values = Value::object();
  const Record usual(record.type());
  for (const Field& field : record.type().fields) {
    Value value = loadField(field, record.data(), paths);
    if (!(value == loadField(field, usual.data(), paths))) values.append(field.name, std::move(value));
  }
  return values;
}

}  // namespace

Status drawOnCanvas(World& world, Row& row, Node& entity) { return stampEntity(world, row, entity, false); }
Status eraseFromCanvas(World& world, Row& row, Node& entity) { return stampEntity(world, row, entity, true); }

void clearCanvas(World& world, Row& row) {
  world.pool<Canvas>().mark(row);
  row.as<Canvas>().stamps = {};
}

void Canvas::hashState(Hasher& hasher) const { hasher.addInteger(stamps.empty() ? 0 : stamps.back().digest); }

Value Canvas::saveState(const World& world) const {
  if (stamps.empty()) return {};
  Value saved = Value::array();
  for (const Stamp& stamp : stamps) {
    Value numbers = Value::array();
    for (const double number : std::bit_cast<MatrixNumbers>(stamp.toImage)) numbers.push(number);
    for (const uint32_t color : stamp.swaps) numbers.push(color);
    saved.push(Value::array({&stamp.component.type() == &world.type<Shape>(), stamp.erases, numbers,
                             changedFields(stamp.component, world.schema.assetPaths)}));
  }
  return saved;
}

Status Canvas::loadState(World& world, const Value& saved) {
  stamps.clear();
  if (saved.items().size() > maxStamps) return damaged(saved, "A canvas");
  for (const Value& entry : saved.items()) {
    const auto parts = entry.items();
    MatrixNumbers matrix{};
    if (parts.size() != 4) return damaged(entry, "A canvas");
    const auto numbers = parts[2].items();
    if (numbers.size() < matrix.size() || numbers.size() % 2 != 0) return damaged(entry, "A canvas");
    for (size_t i = 0; i < matrix.size(); i++) matrix[i] = numbers[i].number();
    Stamp stamp{.component = Record(parts[0].boolean() ? world.type<Shape>() : world.type<Sprite>()),
                .toImage = std::bit_cast<Matrix>(matrix),
                .erases = parts[1].boolean()};
    for (const Value& color : numbers.subspan(matrix.size()))
      stamp.swaps.push_back(static_cast<uint32_t>(std::clamp<double>(color.number(), 0, UINT32_MAX)));
    ORRERY_TRY(stamp.component.setAll(parts[3], {}, world.schema.assetPaths));
    addStamp(world, *this, std::move(stamp));
  }
  return {};
}

}  // namespace orrery
