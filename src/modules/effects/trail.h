#pragma once

#include <vector>

#include "core/render/drawing.h"

namespace orrery {

enum class TrailKind : uint8_t { ribbon, sprite };

struct Trail {
  /// Where the entity was at the end of a tick, and what its Sprite showed.
  struct Point {
    Pose pose;
    double age = 0;
    int32_t frame = 0;
    bool flipX = false;
    bool flipY = false;
    /// Whether the ribbon has a gap before it.
    bool isFirst = false;
  };

  TrailKind kind = TrailKind::ribbon;
  double duration = 0.3;
  Color color = white;
  Color fill = transparent;
  double width = 8;
  double endWidth = 0;
  double interval = 0.05;
  double opacity = 1;
  bool fades = true;
  Blend blend = Blend::normal;
  bool emitting = true;

  /// Oldest first.
  std::vector<Point> points{};
  /// Whether the next point continues the ribbon.
  bool isJoined = false;
  /// The seconds by which the last tick aged the points. Only drawing reads it.
  double lastStep = 0;

  void hashState(Hasher& hasher) const;
  [[nodiscard]] Value saveState(const World& world) const;
  Status loadState(World& world, const Value& saved);
};

template <>
inline constexpr auto describe<Trail> = Description{
    "Trail", "Draws where the entity has lately been, behind it.",
    fields(field<&Trail::kind>("kind", "A band along its path, or copies of its Sprite.")
               .oneOf("ribbon\nsprite"),
           field<&Trail::duration>("duration", "How long each part lasts.").duration().range(0, 60),
           field<&Trail::color>("color", "Of a ribbon."),
           field<&Trail::width>("width", "Of a ribbon at the entity, in pixels.").range(0, 1e4),
           field<&Trail::endWidth>("endWidth", "Of a ribbon at its oldest end.").range(0, 1e4),
           field<&Trail::fill>("fill", "Of the copies, as a Sprite's."),
           field<&Trail::interval>("interval", "The time between copies.").duration(),
           field<&Trail::opacity>("opacity", "0 is invisible.").range(0, 1),
           field<&Trail::fades>("fades", "Whether it grows fainter with age."),
           field<&Trail::blend>("blend", "How it mixes with what is under it.").oneOf(blendNames),
           field<&Trail::emitting>("emitting", "Whether it grows. What is there plays out."))};

void updateTrails(World& world, double dt);
/// Begins a tick, which may not move the trails.
void restTrails(World& world);
/// Leaves a gap in the ribbons of an entity and its descendants.
void breakTrails(World& world, Node& entity);
void clearTrail(World& world, Row& row);

void drawTrail(const DrawContext& context, const Brush& brush, const Row& row, const Matrix& toScreen);

}  // namespace orrery
