#include "modules/ui/view/description.h"

#include "modules/ui/reach.h"
#include "modules/ui/view/controls.h"
#include "modules/ui/view/placement.h"

namespace orrery::ui {
namespace {

/// ARIA's, in the order of Role.
constexpr std::array<std::string_view, 12> ariaRoles{"text",       "button",      "switch",  "slider",
                                                     "spinbutton", "progressbar", "tablist", "textbox",
                                                     "button",     "button",      "region",  "dialog"};

std::string ownLabelOf(const Presentation& shown, const BoxView& view) {
  const Box& box = *boxOf(shown.world, view.entity);
  return box.label.empty() ? plainTextOf(view.label.spans()) : shown.wording.translate(box.label);
}

/// A widget with no text of its own is named by what is in it, and a dialog by its first words.
std::string labelOf(const Presentation& shown, const BoxView& view) {
  const Node& entity = *view.entity;
  std::string label = ownLabelOf(shown, view);
  const bool takesAll = view.role == Role::button || view.role == Role::slot || view.role == Role::dialogue;
  if (!label.empty() ||
      !(takesAll || view.role == Role::textField || shown.world.row<Modal>(entity) != nullptr))
    return label;
  if (view.role == Role::textField)
    return shown.wording.translate(shown.world.get<TextField>(entity)->placeholder);
  for (const Node* inner = entity.firstChild; inner != nullptr && (takesAll || label.empty());
       inner = nextInTree(*inner, entity)) {
    const BoxView* part = shown.views.find(inner);
    if (part == nullptr || part->role != Role::none || !isShown(shown.world, *inner)) continue;
    std::string words = ownLabelOf(shown, *part);
    if (const auto* item = shown.world.get<Draggable>(*inner); item != nullptr && words.empty())
      words = shown.wording.translate(item->kind);
    label += concat(label.empty() || words.empty() ? "" : " ", words);
  }
  return label;
}

void describeValue(Presentation& shown, BoxView& view, Value& entry) {
  const World& world = shown.world;
  const Node& entity = *view.entity;
  const Value value = shown.valueOf(entity);
  if (view.role == Role::toggle) entry.append("value", value.boolean());
  if (view.role == Role::textField)
    entry.append("value", world.get<TextField>(entity)->secret ? Value("") : value);
  if (view.role == Role::keyBinding) entry.append("value", boundKeysOf(shown, entity).names);
  if (view.role == Role::slider || view.role == Role::progress) {
    const auto* slider = world.get<Slider>(entity);
    entry.append("value", value);
    entry.append("min", slider != nullptr ? slider->min : 0);
    entry.append("max", slider != nullptr ? slider->max : world.get<ProgressBar>(entity)->max);
  }
  if (view.role == Role::choice) {
    const Value options = optionsOf(world, entity);
    if (!options.items().empty())
      entry.append("value",
                   shown.wording.optionName(entity, options.items()[chosenIndex(options, value)].string()));
  }
}

Value entryOf(std::string_view role, const Node& entity, const std::string& label, const Rect& rect) {
  return Value::object(
      {{"entity", Value::reference(entity.id)},
       {"role", role},
       {"label", label},
       {"rect",
        Value::object({{"x", rect.x}, {"y", rect.y}, {"width", rect.width}, {"height", rect.height}})}});
}

}  // namespace

Value describeInterface(Presentation& shown) {
  const World& world = shown.world;
  const std::vector<Placed> boxes = placeBoxes(shown);
  const Node* focus = shown.focus();
  Value all = Value::array();
  for (const Placed& box : boxes) {
    BoxView& view = *box.view;
    const Node& entity = *view.entity;
    const Rect rect = intersection(box.onScreen(), box.clip);
    const bool isDialog = world.row<Modal>(entity) != nullptr;
    if (!box.isLive || rect.empty()) continue;
    if (view.role == Role::tabs) {
      const auto pages = pagesOf(world, entity);
      const auto rects = tabRects(shown, view);
      for (size_t i = 0; i < pages.size(); ++i) {
        const bool isOpen = pages[i] == openPage(world, entity);
        Value& tab =
            all.push(entryOf("tab", *pages[i], shown.wording.translate(boxOf(world, pages[i])->label),
                             box.toScreen.bounds(rects[i])));
        tab.merge(Value::object(
            {{"value", isOpen}, {"focused", isOpen && focus == &entity}, {"disabled", box.isDisabled}}));
      }
      continue;
    }
    const auto namesItsParts = [](const BoxView& each) {
      return each.role == Role::button || each.role == Role::slot;
    };
    const bool isPage = !view.isRoot && view.parent->role == Role::tabs;
    const std::string label =
        isPage && view.role == Role::none ? plainTextOf(view.label.spans()) : labelOf(shown, view);
    if (view.role == Role::none && !isDialog &&
        (label.empty() || nearest(boxes, &box, namesItsParts) != nullptr))
      continue;
    Value& entry = all.push(
        entryOf(isDialog ? "dialog" : ariaRoles[static_cast<size_t>(view.role)], entity, label, rect));
    describeValue(shown, view, entry);
    entry.merge(Value::object({{"focused", focus == &entity}, {"disabled", box.isDisabled}}));
    if (const std::string& tip = boxOf(world, &entity)->tooltip; !tip.empty())
      entry.append("description", shown.wording.translate(tip));
  }
  return all;
}

Node* findByLabel(Presentation& shown, std::string_view label) {
  const World& world = shown.world;
  Node* best = nullptr;
  int bestScore = 0;
  for (const Placed& box : placeBoxes(shown, Beyond::all)) {
    const BoxView& view = *box.view;
    const auto offer = [&](Node* found, bool isWidget) {
      const int score = 1 + (isWidget ? 1 : 0) + (box.isLive ? 2 : 0);
      if (score > bestScore) best = found;
      bestScore = std::max(score, bestScore);
    };
    const auto* own = world.get<Label>(*view.entity);
    const bool isWidget = view.role != Role::none && view.role != Role::dialogue;
    const bool isNamed = boxOf(world, view.entity)->label == label ||
                         (own != nullptr && (own->text == label || own->markup == label));
    if (isNamed || labelOf(shown, view) == label) offer(view.entity, isWidget);
    for (Node* page : view.role == Role::tabs ? pagesOf(world, *view.entity) : std::vector<Node*>()) {
      const std::string& title = boxOf(world, page)->label;
      if (title == label || shown.wording.translate(title) == label) offer(page, true);
    }
  }
  return best;
}

Value listLabels(Presentation& shown) {
  Value labels = Value::array();
  for (const Placed& box : placeBoxes(shown, Beyond::all)) {
    if (std::string label = labelOf(shown, *box.view); !label.empty()) labels.push(std::move(label));
  }
  return labels;
}

}  // namespace orrery::ui
