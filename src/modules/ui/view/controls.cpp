#include "modules/ui/view/controls.h"

#include "modules/ui/reach.h"

namespace orrery::ui {
namespace {

constexpr std::string_view secretDot = "•";

}  // namespace

double shareOf(const Slider& slider, double value) {
  return slider.max > slider.min ? std::clamp((value - slider.min) / (slider.max - slider.min), 0.0, 1.0) : 0;
}

Rect travelOf(BoxView& slider) {
  const Rect control = slider.parts().control;
  const double knob = std::min(slider.theme->look("knob").minSize.x, control.width / 2);
  const Rect travel{control.x + knob / 2, control.y, control.width - knob, control.height};
  return slider.isRightToLeft ? Rect{travel.right(), travel.y, -travel.width, travel.height} : travel;
}

std::vector<Rect> tabRects(Presentation& shown, BoxView& tabs) {
  const Look& look = tabs.theme->look("tab");
  const Rect strip = tabs.parts().control;
  const auto pages = pagesOf(shown.world, *tabs.entity);
  // The tabs share out whatever the strip has over, or lacks.
  const double spare =
      pages.empty() ? 0 : (strip.width - tabs.content.control.x) / static_cast<double>(pages.size());
  std::vector<Rect> rects;
  double pen = 0;
  for (const Node* page : pages) {
    const Vec2 text =
        shown.views.translated(tabs, boxOf(shown.world, page)->label, shown.views.fontOf(tabs, look))
            .fit(INFINITY);
    const double width = std::max(0.0, BoxViews::sizeAround(look, text).x + spare);
    rects.push_back(
        {tabs.isRightToLeft ? strip.right() - pen - width : strip.x + pen, strip.y, width, strip.height});
    pen += width + look.gap;
  }
  return rects;
}

std::optional<Thumb> thumbOf(BoxView& list, double seconds) {
  const Scrolling& scrolling = list.scrolling;
  if (list.role != Role::scroll || !scrolling.canMove()) return {};
  const bool isAcross = scrolling.low.y == scrolling.high.y;
  const auto along = [&](Vec2 both) { return isAcross ? both.x : both.y; };
  const Vec2 least = list.theme->look("scrollbar").minSize;
  const double window = along(list.rect.size());
  const double range = along(scrolling.high - scrolling.low);
  const double length = std::min(window * 0.9, std::max(least.y, window * window / (window + range)));
  if (length <= 0) return {};
  const double start = (window - length) * along(scrolling.at(seconds) - scrolling.low) / range;
  const Rect rect = isAcross
                        ? Rect{start, list.rect.height - least.x, length, least.x}
                        : Rect{list.isRightToLeft ? 0 : list.rect.width - least.x, start, least.x, length};
  return Thumb{rect, range / (window - length), isAcross};
}

FieldText::FieldText(Presentation& shown, BoxView& field)
    : isSecret_(shown.world.get<TextField>(*field.entity)->secret) {
  const Look& look = field.theme->look("field");
  const Font font = shown.views.fontOf(field, look);
  const Rect control = field.parts().control;
  window = Sides{0, look.padding.right, 0, look.padding.left}.inside(control);
  paragraph = value_ = &shown.views.paragraphOf(shown.valueOf(*field.entity).string(), font);
  if (isSecret_) {
    std::string dots;
    for (size_t i = 0; i < value_->graphemes().size(); ++i) dots += secretDot;
    paragraph = &shown.views.paragraphOf(dots, font);
  }
  const double spare = window.width - paragraph->fit(INFINITY).x;
  const bool startsRight =
      paragraph->isEmpty() ? field.isRightToLeft : paragraph->isRightToLeft() || field.isRightToLeft;
  left = window.x + (startsRight ? spare : 0);
  Caret& caret = shown.now.caret;
  if (caret.field != field.entity->id || spare >= 0) return;
  const double x = xOf(caret.at);
  caret.shift = std::clamp(std::clamp(caret.shift, window.x - x, window.right() - x), window.x + spare - left,
                           window.x - left);
  left += caret.shift;
}

std::vector<uint32_t> FieldText::stops() const {
  std::vector<uint32_t> all{0};
  for (const uint32_t end : value_->graphemes()) all.push_back(end);
  return all;
}

double FieldText::xOf(size_t offset) const {
  if (isSecret_)
    offset = (std::ranges::upper_bound(value_->graphemes(), offset) - value_->graphemes().begin()) *
             secretDot.size();
  return left + paragraph->caretAt(offset);
}

size_t FieldText::offsetAt(double x) const {
  const auto all = stops();
  const double way = paragraph->isRightToLeft() ? -1 : 1;
  const auto after = std::partition_point(all.begin(), all.end() - 1,
                                          [&](uint32_t stop) { return xOf(stop) * way < x * way; });
  return after != all.begin() && std::abs(xOf(after[-1]) - x) < std::abs(xOf(*after) - x) ? after[-1]
                                                                                          : *after;
}

BoundKeys boundKeysOf(const Presentation& shown, const Node& widget) {
  const KeyBinding& own = *shown.world.get<KeyBinding>(widget);
  BoundKeys keys;
  for (const Binding* binding : shown.wording.bindingsOf(own.action, own.device)) {
    keys.names += concat(keys.names.empty() ? "" : ", ", shown.wording.bindingName(*binding));
    // Only the actions that the player is offered count. A game may well bind "confirm" to the key of "jump".
    shown.world.pool<KeyBinding>().forEach([&](const Row& row) {
      const std::string& other = row.as<KeyBinding>().action;
      if (!row.shown() || other == own.action) return;
      const auto isSame = [&](const Binding* each) { return each->codes == binding->codes; };
      if (std::ranges::none_of(shown.wording.bindingsOf(other, own.device), isSame)) return;
      const BoxView* view = shown.views.find(row.owner);
      keys.conflict = view != nullptr && view->content.hasLabel ? plainTextOf(view->label.spans()) : other;
    });
  }
  return keys;
}

size_t chosenIndex(const Value& options, const Value& value) {
  const auto found = std::ranges::find(options.items(), value);
  return found != options.items().end() ? found - options.items().begin() : 0;
}

}  // namespace orrery::ui
