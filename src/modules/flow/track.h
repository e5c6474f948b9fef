#pragma once

#include "core/world/world.h"

namespace orrery {

/// The types of field that a tween can move.
inline constexpr std::array movableTypes{FieldType::number,   FieldType::integer, FieldType::angle,
                                         FieldType::duration, FieldType::vector2, FieldType::color};

/// One field that a tween moves, or one axis of it.
struct Track {
  /// A number, a vector or a colour's bytes.
  using Parts = std::array<double, 4>;
  static constexpr int bothAxes = 2;

  /// `key` is "zoom" for the owner's own settings or "Sprite.opacity", and may end in ".x" or ".y".
  static Result<Track> find(const World& world, const Node& owner, std::string_view key);
  /// With no `field` if an update of the game has taken that away.
  static Result<Track> load(const World& world, const Value& saved);

  [[nodiscard]] Value save() const;
  void hash(Hasher& hasher) const;
  /// A difference need not lie within the field's range.
  [[nodiscard]] Result<Parts> parse(const Value& value, bool isDifference) const;
  [[nodiscard]] Parts current(const World& world, const Node& owner) const;
  /// Sets the field to a share of the way, within its range. Does nothing once its component has gone.
  void apply(World& world, const Node& owner, double share);
  /// The same for a track that `mayGlide`, whose entity has come from an earlier share rather than been put
  /// there.
  void glide(World& world, const Node& owner, double earlier, double share);
  /// The same for one that may not.
  void write(World& world, const Node& owner, double share);
  /// Whether it moves or turns an entity, and physics wants to know how.
  [[nodiscard]] bool mayGlide(const World& world, const Node& owner) const;

  const ComponentType* type = nullptr;
  const Field* field = nullptr;
  int axis = bothAxes;
  /// Until then, the first `apply` takes `from` from the field.
  bool hasFrom = false;
  /// It was given no end, so `to` is the field's usual value.
  bool returns = false;
  /// Until the first `apply`, `to` is measured from `from`.
  bool isRelative = false;
  Parts from{};
  Parts to{};

 private:
  void fixEnds(const World& world, const Node& owner);
  [[nodiscard]] double partAt(size_t i, double share) const;
  /// An axis that it leaves free is taken from `otherwise`.
  [[nodiscard]] Vec2 vectorAt(double share, Vec2 otherwise) const;
};

}  // namespace orrery
