#include "modules/ui/input/navigation.h"

#include "modules/ui/focus.h"
#include "modules/ui/view/placement.h"

namespace orrery::ui {
namespace {

struct Stretch {
  double start, end;

  static Stretch along(const Rect& rect, Vec2 way) {
    const double first = dot({rect.x, rect.y}, way);
    const double last = dot({rect.right(), rect.bottom()}, way);
    return {std::min(first, last), std::max(first, last)};
  }
  [[nodiscard]] double middle() const { return (start + end) / 2; }
};

bool canTakeFocus(const World& world, const Placed& box) {
  return box.isLive && !box.isDisabled && box.view->role != Role::none &&
         isFocusable(world, *box.view->entity);
}

/// Tabs hold their pages, but only their strip takes the focus.
Rect focusRect(const Placed& box) {
  return box.view->role == Role::tabs ? box.toScreen.bounds(box.view->contentRect) : box.onScreen();
}

const BoxView* listAround(const BoxView* view) {
  do view = view->isRoot ? nullptr : view->parent;
  while (view != nullptr && view->role != Role::scroll);
  return view;
}

Node* search(Presentation& shown, const Node& from, Vec2 way, bool wraps, Beyond beyond) {
  const auto origin = placeBox(shown, from);
  if (!origin) return nullptr;
  const Vec2 across{way.y, way.x};
  const Stretch own = Stretch::along(focusRect(*origin), way);
  const Stretch ownSide = Stretch::along(focusRect(*origin), across);
  const BoxView* ownList = listAround(origin->view);
  Node* best = nullptr;
  std::pair<int, double> bestCost{INT32_MAX, 0};
  for (const Placed& box : placeBoxes(shown, beyond)) {
    if (box.view == origin->view || !canTakeFocus(shown.world, box)) continue;
    const BoxView* list = listAround(box.view);
    const bool sharesList = list != nullptr && from.isWithin(*list->entity);
    Rect rect = focusRect(box);
    // A list is entered at a row that shows.
    if (!sharesList && list != nullptr) rect = intersection(rect, box.clip);
    if (rect.width < 0 || rect.height < 0) continue;
    const Stretch other = Stretch::along(rect, way);
    const Stretch side = Stretch::along(rect, across);
    const bool isAhead =
        other.middle() > own.middle() && other.start >= own.middle() && other.middle() >= own.end;
    const bool isBehind = other.middle() < own.start;
    if (!isAhead && !(wraps && isBehind)) continue;
    const double aside = std::max({0.0, side.start - ownSide.end, ownSide.start - side.end});
    const bool isInLine = side.start < ownSide.end && ownSide.start < side.end;
    const double cost = other.start - own.end + 3 * aside + (isInLine ? 0 : own.end - own.start) +
                        std::abs(side.middle() - ownSide.middle()) / 100;
    // A list is left only at its end, wherever it has been scrolled to.
    const std::pair<int, double> ranked{!isAhead                                    ? 2
                                        : sharesList && list == ownList && isInLine ? 0
                                                                                    : 1,
                                        cost};
    if (ranked >= bestCost) continue;
    bestCost = ranked;
    best = box.view->entity;
  }
  return best;
}

}  // namespace

Node* neighbourOf(Presentation& shown, const Node& from, Vec2 way, bool wraps) {
  shown.reveal(from);
  // The next row is nearly always close by, and then a long list costs no more than a short one.
  Node* near = search(shown, from, way, false, Beyond::aPage);
  const BoxView* list = listAround(shown.views.find(&from));
  if (near != nullptr && (list == nullptr || near->isWithin(*list->entity))) return near;
  const bool mayScroll = list != nullptr && list->scrolling.canMove() &&
                         (list->scrolling.low.y != list->scrolling.high.y) == (way.y != 0);
  return mayScroll || (near == nullptr && wraps) ? search(shown, from, way, wraps, Beyond::all) : near;
}

Node* nextInOrder(Presentation& shown, const Node* from, bool isBackwards, const Node* within) {
  std::vector<Node*> order;
  for (const Placed& box : placeBoxes(shown, Beyond::all)) {
    Node* entity = box.view->entity;
    if ((entity == from || canTakeFocus(shown.world, box)) &&
        (within == nullptr || entity->isWithin(*within)))
      order.push_back(entity);
  }
  if (isBackwards) std::ranges::reverse(order);
  // A box that follows an entity is listed once for each section.
  const auto own = std::find(order.rbegin(), order.rend(), from);
  return own.base() != order.end() ? *own.base() : nullptr;
}

}  // namespace orrery::ui
