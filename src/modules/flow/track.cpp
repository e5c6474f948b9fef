#include "modules/flow/track.h"

#include "core/scene/glides.h"
#include "core/world/saved.h"

namespace orrery {
namespace {

bool canMove(const Field& field) {
  return !field.isReadOnly &&
         (field.isMovable || std::ranges::find(movableTypes, field.type) != movableTypes.end());
}

/// Whether the type holds the owner's own settings, whose fields are named without a prefix.
bool isOwn(const World& world, const ComponentType& type) {
  return type.isInternal || &type == &world.type<Transform>();
}

std::string nearestKey(const World& world, const Node& owner, std::string_view key) {
  std::string known;
  if (key == "x" || key == "y") return concat(" Did you mean \"position.", key, "\"?");
  std::string meant(key);
  for (const Row* row = owner.firstRow; row != nullptr; row = row->next) {
    const ComponentType& type = world.pool(row->type).type();
    for (const Field& field : type.fields) {
      if (!canMove(field) || row->is(Row::removed)) continue;
      const std::string name =
          isOwn(world, type) ? std::string(field.name) : concat(type.name, ".", field.name);
      known += name + "\n";
      if (key == field.name) meant = name;
    }
  }
  return suggestion(meant, split(known, "\n"));
}

Track::Parts partsOf(Color color) { return {color.r + 0.0, color.g + 0.0, color.b + 0.0, color.a + 0.0}; }

/// Weighted by alpha, so that a fade to "transparent" does not pass through black.
Color mix(const Track::Parts& from, const Track::Parts& to, double share) {
  share = std::clamp(share, 0.0, 1.0);
  const double alpha = from[3] + (to[3] - from[3]) * share;
  const double weight = alpha > 0 ? to[3] * share / alpha : share;
  const auto byte = [](double value) {
    return static_cast<uint8_t>(std::fmin(std::fmax(value + 0.5, 0), 255));
  };
  const auto channel = [&](size_t i) { return byte(from[i] + (to[i] - from[i]) * weight); };
  return {channel(0), channel(1), channel(2), byte(alpha)};
}

}  // namespace

Result<Track> Track::find(const World& world, const Node& owner, std::string_view key) {
  const bool hasAxis = key.ends_with(".x") || key.ends_with(".y");
  for (const Row* row = owner.firstRow; row != nullptr; row = row->next) {
    const ComponentType& type = world.pool(row->type).type();
    const bool isQualified = key.starts_with(type.name) && key.substr(type.name.size()).starts_with('.');
    if (row->is(Row::removed) || !(isQualified || isOwn(world, type))) continue;
    const std::string_view rest = key.substr(isQualified ? type.name.size() + 1 : 0);
    const Field* field = type.findField(rest);
    const bool isAxis = field == nullptr && hasAxis;
    if (isAxis) field = type.findField(rest.substr(0, rest.size() - 2));
    if (field == nullptr || (isAxis && field->type != FieldType::vector2)) continue;
    if (canMove(*field)) return Track{&type, field, isAxis ? key.back() - 'x' : bothAxes};
    return fail(Code::invalidValue, "A tween moves numbers, vectors and colours, and ", type.name, ".",
                field->name, field->isReadOnly ? " is read-only." : " is none of those.");
  }
  if (const std::string_view name = key.substr(0, key.find('.'));
      name != key && world.schema.find(name) == nullptr)
    ORRERY_TRY(world.schema.checkInstalled(name, concat("A tween of ", name)));
  return fail(Code::unknownField, "A tween cannot move ", inQuotes(key), ": ", world.label(owner),
              " has no such field.", nearestKey(world, owner, key));
}

Result<Track::Parts> Track::parse(const Value& value, bool isDifference) const {
  Field rules = *field;
  const bool isVector = rules.type == FieldType::vector2;
  // One number stands for both axes, as it does for an entity's scale.
  if (isVector && (axis != bothAxes || value.isNumber())) rules.type = FieldType::number;
  if (rules.type == FieldType::json) rules = {.name = rules.name, .min = rules.min, .max = rules.max};
  if (isDifference) {
    if (rules.type == FieldType::color)
      return fail(Code::invalidValue, type->name, ".", rules.name, R"( is a colour: use "to", not "by".)");
    rules.min = Field().min;
    rules.max = Field().max;
  }
  ORRERY_ASSIGN(const Value parsed, parseField(rules, value, {.owner = type->name}));
  if (parsed.isString()) return partsOf(parseColor(parsed.string()).value_or(transparent));
  return parsed.isNumber() ? Parts{parsed.number(), parsed.number()}
                           : Parts{parsed.vector().x, parsed.vector().y};
}

bool Track::hasValue(const Node& owner) const {
  return field->type != FieldType::json || field->in<Value>(World::row(owner, *type)->data()).isNumber();
}

Track::Parts Track::current(const World& world, const Node& owner) const {
  const void* data = World::row(owner, *type)->data();
  if (field->type == FieldType::color) return partsOf(field->in<Color>(data));
  if (field->type == FieldType::json) return {field->in<Value>(data).number()};
  if (field->type == FieldType::integer) return {field->in<int32_t>(data) + 0.0};
  if (field->type != FieldType::vector2) return {field->in<double>(data)};
  const Vec2 given =
      mayGlide(world, owner) ? world.service<Glides>().headingOf(owner) : field->in<Vec2>(data);
  if (!field->isAutomatic) return {given.x, given.y};
  const Vec2 automatic = world.nativeHooks(type->index).automaticValue(data, world, owner, field->name);
  return {given.x != 0 ? given.x : automatic.x, given.y != 0 ? given.y : automatic.y};
}

bool Track::mayGlide(const World& world, const Node& owner) const {
  return type == &world.type<Transform>() && owner.is(NodeKind::entity) &&
         (field->offset == offsetof(Transform, position) || field->offset == offsetof(Transform, rotation)) &&
         world.service<Glides>().isWantedFor(owner);
}

void Track::fixEnds(const World& world, const Node& owner) {
  if (!std::exchange(hasFrom, true)) from = current(world, owner);
  if (std::exchange(isRelative, false)) to = {from[0] + to[0], from[1] + to[1]};
}

double Track::partAt(size_t i, double share) const {
  const double value = share == 1 ? to[i] : from[i] + (to[i] - from[i]) * share;
  return std::isfinite(value) ? std::clamp(value, field->min, field->max) : from[i];
}

Vec2 Track::vectorAt(double share, Vec2 otherwise) const {
  return {axis != 1 ? partAt(0, share) : otherwise.x, axis != 0 ? partAt(1, share) : otherwise.y};
}

void Track::apply(World& world, const Node& owner, double share) {
  if (!mayGlide(world, owner) || field->type != FieldType::vector2) return write(world, owner, share);
  fixEnds(world, owner);
  auto& glides = world.service<Glides>();
  glides.place(owner, vectorAt(share, glides.headingOf(owner)));
}

void Track::glide(World& world, const Node& owner, double earlier, double share) {
  fixEnds(world, owner);
  auto& glides = world.service<Glides>();
  if (field->type == FieldType::vector2) {
    glides.move(owner, vectorAt(share, glides.headingOf(owner)), vectorAt(share, {}) - vectorAt(earlier, {}));
  } else {
    glides.noteTurn(owner, partAt(0, share) - partAt(0, earlier));
    write(world, owner, share);
  }
}

void Track::write(World& world, const Node& owner, double share) {
  Row* row = World::row(owner, *type);
  if (row == nullptr) return;
  // With no number to start from, the field goes straight to its end.
  if (!hasFrom && !hasValue(owner)) {
    if (isRelative) return;
    from = to;
    hasFrom = true;
  }
  fixEnds(world, owner);
  void* data = row->data();
  if (field->type == FieldType::color) {
    field->in<Color>(data) = mix(from, to, share);
  } else if (field->type == FieldType::integer) {
    field->in<int32_t>(data) =
        static_cast<int32_t>(std::clamp<double>(std::round(partAt(0, share)), INT32_MIN, INT32_MAX));
  } else if (field->type == FieldType::vector2) {
    field->in<Vec2>(data) = vectorAt(share, field->in<Vec2>(data));
  } else if (field->type == FieldType::json) {
    field->in<Value>(data) = partAt(0, share);
  } else {
    field->in<double>(data) = partAt(0, share);
  }
  world.pool(type->index).mark(*row);
}

Value Track::save() const {
  Value saved = Value::array({type->name, type->isBuiltIn, field->name, axis, hasFrom, isRelative});
  for (size_t i = 0; i < 2 * from.size(); ++i) saved.push(i < from.size() ? from[i] : to[i - from.size()]);
  if (returns) saved.push(true);
  return saved;
}

void Track::hash(Hasher& hasher) const {
  hasher.addText(type->name);
  hasher.addText(field->name);
  hasher.addInteger(axis * 4 + (hasFrom ? 2 : 0) + (isRelative ? 1 : 0));
  for (size_t i = 0; i < (field->type == FieldType::color ? 4 : 2); ++i) {
    hasher.addNumber(from[i]);
    hasher.addNumber(to[i]);
  }
}

Result<Track> Track::load(const World& world, const Value& saved) {
  Track track;
  const auto items = saved.items();
  if (items.size() != 14 && items.size() != 15) return damaged(saved, "A tween");
  for (const auto& type : world.schema.types()) {
    if (type->name != items[0].string() || type->isBuiltIn != items[1].boolean()) continue;
    track.type = type.get();
    track.field = type->findField(items[2].string());
  }
  if (track.field == nullptr || !canMove(*track.field)) return Track();
  track.axis = static_cast<int>(std::clamp<double>(items[3].number(), 0, bothAxes));
  track.hasFrom = items[4].boolean();
  track.isRelative = items[5].boolean();
  track.returns = items.size() == 15;
  for (size_t i = 0; i < track.from.size(); ++i) {
    track.from[i] = items[6 + i].number();
    track.to[i] = items[10 + i].number();
  }
  return track;
}

}  // namespace orrery
