#include "modules/ui/focus.h"

#include "core/scene/game_wide.h"
#include "modules/ui/reach.h"

namespace orrery::ui {
namespace {

void numberModals(World& world) {
  int32_t highest = 0;
  world.pool<Modal>().forEach([&](const Row& row) {
    if (row.shown()) highest = std::max(highest, std::min(row.as<Modal>().order, INT32_MAX / 2));
  });
  world.pool<Modal>().forEach([&](const Row& row) {
    if (!row.owner->alive() || row.is(Row::removed)) return;
    const bool isOpen = isShown(world, *row.owner);
    if (isOpen != (row.as<Modal>().order > 0)) world.touch<Modal>(*row.owner).order = isOpen ? ++highest : 0;
  });
}

bool canHold(const World& world, const Node* widget) {
  return widget != nullptr && isFocusable(world, *widget) && isReachable(world, *widget);
}

void noteCovered(World& world, const Node& widget) {
  Value& covered = gameWide<Focus>(world).covered;
  const Value reference = Value::reference(widget.id);
  if (std::ranges::find(covered.items(), reference) == covered.items().end()) covered.push(reference);
}

/// The latest widget that had the focus and can have it again. Those that have gone are forgotten.
Node* uncover(World& world) {
  auto* focus = findGameWide<Focus>(world);
  for (size_t i = focus != nullptr ? focus->covered.items().size() : 0; i-- > 0;) {
    Node* widget = world.find(focus->covered.items()[i].referenced());
    const bool isBack = canHold(world, widget);
    if (isBack || widget == nullptr || !isShown(world, *widget)) focus->covered.splice(i, 1, {});
    if (isBack) return widget;
  }
  return nullptr;
}

}  // namespace

bool isUsable(const World& world, const Node& entity) {
  const Role role = roleOf(world, entity);
  if (role != Role::scroll && role != Role::dialogue) return role != Role::none && role != Role::progress;
  for (const Node* inner = entity.firstChild; inner != nullptr; inner = nextInTree(*inner, entity)) {
    const Role own = inner->alive() ? roleOf(world, *inner) : Role::none;
    if (own != Role::none && own != Role::progress) return false;
  }
  return true;
}

bool isFocusable(const World& world, const Node& entity) {
  if (!isUsable(world, entity)) return false;
  for (const Node* each = &entity; boxOf(world, each) != nullptr; each = each->parent) {
    if (!boxOf(world, each)->focusable) return false;
  }
  return true;
}

Node* firstFocusable(const World& world, Node& box) {
  for (Node* each = &box; each != nullptr;) {
    const Box* own = boxOf(world, each);
    if (own != nullptr && canHold(world, each)) return each;
    each = nextInTree(*each, box, own == nullptr || !own->visible || own->disabled);
  }
  return nullptr;
}

Node* focused(const World& world) {
  const auto* focus = findGameWide<Focus>(world);
  return focus != nullptr ? world.find(focus->entity) : nullptr;
}

void setFocus(World& world, const Node* widget) {
  const auto* focus = findGameWide<Focus>(world);
  const Id id = widget != nullptr ? widget->id : Id::none;
  if (id != (focus != nullptr ? focus->entity : Id::none)) gameWide<Focus>(world).entity = id;
}

void updateFocus(World& world) {
  if (world.pool<Box>().size() + world.pool<Focus>().size() == 0) return;
  numberModals(world);
  Node* widget = focused(world);
  if (widget != nullptr && !canHold(world, widget)) {
    if (isShown(world, *widget) && !isDisabled(world, *widget)) noteCovered(world, *widget);
    widget = nullptr;
  }
  if (widget == nullptr) widget = uncover(world);
  world.pool<AutoFocus>().forEach([&](const Row& row) {
    Node& owner = *row.owner;
    if (!owner.alive() || row.is(Row::removed)) return;
    const bool isOpen = isReachable(world, owner);
    const bool isNew = isOpen && !row.as<AutoFocus>().isOpen;
    if (isOpen != row.as<AutoFocus>().isOpen) world.touch<AutoFocus>(owner).isOpen = isOpen;
    if (!isOpen || (widget != nullptr && (!isNew || widget->isWithin(owner)))) return;
    Node* first = firstFocusable(world, owner);
    if (first == nullptr) return;
    // What a menu has only just given the focus to, a widget of its own may take over.
    if (widget != nullptr && widget == focused(world)) noteCovered(world, *widget);
    widget = first;
  });
  if (Node* modal = widget == nullptr ? topModal(world) : nullptr) widget = firstFocusable(world, *modal);
  setFocus(world, widget);
}

}  // namespace orrery::ui
