#include "modules/ui/view/widget_painting.h"

#include "modules/ui/reach.h"
#include "modules/ui/view/controls.h"

namespace orrery::ui {
namespace {

Rect centredAt(Vec2 middle, Vec2 size) {
  return {middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y};
}

struct ControlPainter {
  Presentation& shown;
  Pen& pen;
  const Placed& box;
  uint8_t states;
  const Ink& ink;
  double alpha;
  BoxView& view = *box.view;
  const Node& entity = *view.entity;
  Rect rect = view.parts().control;
  double middle = rect.y + rect.height / 2;

  [[nodiscard]] const Look& part(std::string_view style, uint8_t more = 0) const {
    return view.theme->look(style, states | more);
  }

  /// The share of a rectangle that starts where a line does.
  [[nodiscard]] Rect filled(const Rect& whole, double share) const {
    return {view.isRightToLeft ? whole.right() - whole.width * share : whole.x, whole.y, whole.width * share,
            whole.height};
  }

  void toggle() const {
    const bool isOn = shown.valueOf(entity).boolean();
    pen.frame(rect, part("switch", isOn ? State::on : 0));
    const Look& knob = part("knob", isOn ? State::on : 0);
    const Vec2 size = knob.minSize * std::min(1.0, rect.height / std::max(view.content.control.y, 1.0));
    const double reach = (size.x + rect.height - size.y) / 2;
    pen.frame(centredAt({isOn != view.isRightToLeft ? rect.right() - reach : rect.x + reach, middle}, size),
              knob);
  }

  void slider() const {
    const Rect travel = travelOf(view);
    const double x =
        travel.x + travel.width * shareOf(*shown.world.get<Slider>(entity), shown.valueOf(entity).number());
    const Rect track = centredAt({rect.x + rect.width / 2, middle}, {rect.width, part("track").minSize.y});
    pen.frame(track, part("track"));
    pen.frame(filled(track, (view.isRightToLeft ? rect.right() - x : x - rect.x) / rect.width), part("fill"));
    pen.frame(centredAt({x, middle}, part("knob").minSize), part("knob"));
  }

  void progress() const {
    const ProgressBar& bar = *shown.world.get<ProgressBar>(entity);
    const Look& trough = part("progress");
    pen.frame(rect, trough);
    pen.frame(
        filled(trough.padding.inside(rect), bar.max > 0 ? std::clamp(bar.value / bar.max, 0.0, 1.0) : 0),
        part("progressFill"), bar.color);
  }

  void choice() const {
    const Look& look = part("choice");
    const Ink own = look.inkOver(ink);
    const double side = std::min(rect.height, rect.width / 4);
    pen.frame(rect, look);
    pen.arrow({rect.x, rect.y, side, rect.height}, {-1, 0}, own.color);
    pen.arrow({rect.right() - side, rect.y, side, rect.height}, {1, 0}, own.color);
    const Value options = optionsOf(shown.world, entity);
    if (options.items().empty()) return;
    const std::string name = shown.wording.optionName(
        entity, options.items()[chosenIndex(options, shown.valueOf(entity))].string());
    pen.fitted(shown.views.paragraphOf(name, shown.views.fontOf(view, look)),
               Sides{0, side * 0.8, 0, side * 0.8}.inside(rect), own);
  }

  void tabs() const {
    const auto pages = pagesOf(shown.world, entity);
    const auto rects = tabRects(shown, view);
    const Node* open = openPage(shown.world, entity);
    for (size_t i = 0; i < pages.size(); ++i) {
      const bool isHovered = (states & State::hover) != 0 && contains(rects[i], box.local(shown.now.mouse));
      const uint8_t own =
          (pages[i] == open ? State::on | (states & State::focus) : 0) | (isHovered ? State::hover : 0);
      const Look& look = view.theme->look("tab", own);
      pen.frame(rects[i], look);
      pen.fitted(
          shown.views.translated(view, boxOf(shown.world, pages[i])->label, shown.views.fontOf(view, look)),
          rects[i], look.inkOver(ink));
    }
  }

  void keyBinding() const {
    const BoundKeys keys = boundKeysOf(shown, entity);
    const bool isWaiting = shown.engine.input.rebinding() == shown.world.get<KeyBinding>(entity)->action &&
                           shown.focus() == &entity;
    const Look& look = part("key", isWaiting ? State::on : keys.conflict.empty() ? 0 : State::conflict);
    std::string text = keys.names.empty() ? "-" : keys.names;
    if (!keys.conflict.empty())
      text = shown.wording.translate("{keys} (also {action})",
                                     Value::object({{"keys", text}, {"action", keys.conflict}}));
    if (isWaiting) text = shown.wording.translate("Press a key or button");
    pen.frame(rect, look);
    pen.fitted(shown.views.paragraphOf(text, shown.views.fontOf(view, look)),
               Sides{0, look.padding.right, 0, look.padding.left}.inside(rect), look.inkOver(ink));
  }

  void textField() const {
    const Look& look = part("field");
    const Ink own = look.inkOver(ink);
    const Font font = shown.views.fontOf(view, look);
    const FieldText text(shown, view);
    const Caret& caret = shown.now.caret;
    const bool isEdited = caret.field == entity.id;
    const double height =
        std::min(rect.height, font.with(shown.engine.assets, {}).height(shown.engine.assets));
    const double caretWidth = std::max(1.0, std::floor(height / 12));
    pen.frame(rect, look);
    pen.clipTo(intersection(box.clip,
                            box.toScreen.bounds(Sides{0, -caretWidth, 0, -caretWidth}.inside(text.window))));
    const double x = isEdited ? text.xOf(caret.at) : 0;
    if (isEdited && caret.anchor != caret.at) {
      const double other = text.xOf(caret.anchor);
      pen.frame({std::min(x, other), middle - height / 2, std::abs(x - other), height}, part("selection"));
    }
    if (text.paragraph->isEmpty()) {
      Paragraph& hint = shown.views.translated(view, shown.world.get<TextField>(entity)->placeholder, font);
      hint.fit(INFINITY);
      pen.text(hint, text.window,
               {.ink = view.theme->look("hint").inkOver(own), .align = view.isRightToLeft ? 1.0 : 0.0});
    } else {
      pen.text(*text.paragraph, {text.left, rect.y, 0, rect.height}, {.ink = own});
    }
    const double blinks = shown.seconds(alpha) - caret.since;
    if (isEdited && blinks - std::floor(blinks) < 0.6)
      pen.fill({x - caretWidth / 2, middle - height / 2, caretWidth, height}, own.color);
    pen.clipTo(box.clip);
  }
};

}  // namespace

void paintControl(Presentation& shown, Pen& pen, const Placed& box, uint8_t states, const Ink& ink,
                  double alpha) {
  if (box.view->content.control == Vec2{}) return;
  const ControlPainter painter{shown, pen, box, states, ink, alpha};
  if (painter.rect.empty()) return;
  switch (box.view->role) {
    case Role::toggle: return painter.toggle();
    case Role::slider: return painter.slider();
    case Role::progress: return painter.progress();
    case Role::choice: return painter.choice();
    case Role::tabs: return painter.tabs();
    case Role::keyBinding: return painter.keyBinding();
    case Role::textField: return painter.textField();
    default: return;
  }
}

}  // namespace orrery::ui
