#pragma once

#include "core/world/world.h"

namespace orrery {

enum class HitArea : uint8_t { automatic, collider };

struct Interactive {
  static constexpr uint32_t noPointer = UINT32_MAX;

  HitArea area = HitArea::automatic;
  Vec2 size{};
  bool draggable = false;
  double dragThreshold = 4;
  bool hovered = false;
  bool pressed = false;
  bool dragging = false;

  /// The current press on an Interactive. After a restore it ends at once, unless its pointer is still held.
  struct Grip {
    uint32_t pointer = noPointer;
    Id section = Id::none;
    /// On the screen.
    Vec2 start{};
    /// The pointer's last position, in world space like the offset from there to the entity.
    Vec2 last{};
    Vec2 offset{};
  } grip{};

  void hashState(Hasher& hasher) const;
  [[nodiscard]] Value saveState(const World& world) const;
  Status loadState(World& world, const Value& saved);
};

template <>
inline constexpr auto describe<Interactive> = Description{
    "Interactive", "Hears of the mouse and of fingers, by messages.",
    fields(
        field<&Interactive::area>("area", "What it and its children show, or its Collider.")
            .oneOf("auto\ncollider"),
        field<&Interactive::size>("size", "If not 0, a centred box in place of `area`.").atLeast(0),
        field<&Interactive::draggable>("draggable", "Whether a drag moves it."),
        field<&Interactive::dragThreshold>("dragThreshold", "Screen pixels before a drag starts.").atLeast(0),
        field<&Interactive::hovered>("hovered", "A pointer is over it.").readOnly(),
        field<&Interactive::pressed>("pressed", "A pointer holds it.").readOnly(),
        field<&Interactive::dragging>("dragging", "That pointer has moved.").readOnly())};

}  // namespace orrery
