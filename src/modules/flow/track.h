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
  /// The track has no `field` if an update of the game has removed that field.
  static Result<Track> load(const World& world, const Value& saved);

  [[nodiscard]] Value save() const;
  void hash(Hasher& hasher) const;
  /// A difference need not lie within the field's range.
  [[nodiscard]] Result<Parts> parse(const Value& value, bool isDifference) const;
  /// False while a movable `json` field holds something other than a number.
  [[nodiscard]] bool hasValue(const Node& owner) const;
  [[nodiscard]] Parts current(const World& world, const Node& owner) const;
  /// Sets the field to a fraction of the way from `from` to `to`, within its range. Does nothing once its
  /// component is gone.
  void apply(World& world, const Node& owner, double share);
  /// As `apply` for a track that `mayGlide`: the entity travels from an earlier fraction, and is not
  /// teleported.
  void glide(World& world, const Node& owner, double earlier, double share);
  /// As `apply` for a track that may not glide.
  void write(World& world, const Node& owner, double share);
  /// Whether it moves or rotates an entity whose movement physics must follow.
  [[nodiscard]] bool mayGlide(const World& world, const Node& owner) const;

  const ComponentType* type = nullptr;
  const Field* field = nullptr;
  int axis = bothAxes;
  /// If false, the first `apply` takes `from` from the field.
  bool hasFrom = false;
  /// Set if the tween gave no `to`, so the field returns to its usual value.
  bool returns = false;
  /// Until the first `apply`, `to` is measured from `from`.
  bool isRelative = false;
  Parts from{};
  Parts to{};

 private:
  void fixEnds(const World& world, const Node& owner);
  [[nodiscard]] double partAt(size_t i, double share) const;
  /// An axis that the track does not move is taken from `otherwise`.
  [[nodiscard]] Vec2 vectorAt(double share, Vec2 otherwise) const;
};

}  // namespace orrery
