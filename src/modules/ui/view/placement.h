#pragma once

// Where the boxes are on the screen.

#include "core/render/overlay.h"
#include "modules/ui/view/presentation.h"

namespace orrery::ui {

/// One showing of a box. A box that follows an entity has one for each section that shows the entity.
struct Placed {
  BoxView* view = nullptr;
  /// From its own space, whose origin is its top left corner.
  Matrix toScreen{};
  /// On the screen.
  Rect clip{};
  double opacity = 1;
  /// The index of the box around it; its own for a root.
  size_t parent = 0;
  bool isDisabled = false;
  /// Its scene runs, its state is on top, and no dialog covers it.
  bool isLive = false;

  [[nodiscard]] Rect own() const { return {0, 0, view->rect.width, view->rect.height}; }
  [[nodiscard]] Rect onScreen() const { return toScreen.bounds(own()); }
  [[nodiscard]] Vec2 local(Vec2 point) const { return toScreen.inverse().apply(point); }
  [[nodiscard]] bool covers(Vec2 point) const;
};

/// Which boxes to list besides those that can be seen.
enum class Beyond : uint8_t { nothing, aPage, all };

/// In drawing order. With a pass, boxes follow their entities as that frame draws them.
std::vector<Placed> placeBoxes(Presentation& shown, Beyond beyond = Beyond::nothing,
                               const OverlayPass* pass = nullptr);

/// Of one box, even if it is scrolled out of sight; none if it is hidden. With `anywhere`, its scene need not
/// be in view.
std::optional<Placed> placeBox(Presentation& shown, const Node& entity, bool anywhere = false);

/// The topmost live box at a point that takes a pointer: a widget, or a box with a background. None if there
/// is none.
const Placed* boxAt(const World& world, std::span<const Placed> boxes, Vec2 point);

/// That box or the nearest around it for which `matches(view)`, or none.
template <class Matches>
const Placed* nearest(std::span<const Placed> boxes, const Placed* box, Matches matches) {
  while (box != nullptr && !matches(*box->view)) box = box->view->isRoot ? nullptr : &boxes[box->parent];
  return box;
}

bool contains(const Rect& rect, Vec2 point);

}  // namespace orrery::ui
