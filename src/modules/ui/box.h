#pragma once

#include "core/world/viewpoint.h"

namespace orrery {
namespace ui {

enum class FlexDirection : uint8_t { column, row };
enum class Align : uint8_t { stretch, start, center, end, flexStart, flexEnd, automatic };
enum class Justify : uint8_t {
  start,
  center,
  end,
  spaceBetween,
  spaceAround,
  spaceEvenly,
  flexStart,
  flexEnd
};
/// The nine places are in rows from the top left.
enum class Anchor : uint8_t {
  none,
  topLeft,
  top,
  topRight,
  left,
  center,
  right,
  bottomLeft,
  bottom,
  bottomRight,
  fill
};
enum class Writing : uint8_t { inherit, leftToRight, rightToLeft };

inline constexpr double maxLength = 1e6;
/// Layout recurses, so this bounds the stack that it needs.
inline constexpr int maxBoxDepth = 64;

struct Length {
  enum class Unit : uint8_t { automatic, pixels, percent };
  Unit unit = Unit::automatic;
  double amount = 0;

  /// Anything that is not a length is automatic.
  static Length of(const Value& value);
};

struct Sides {
  double top = 0, right = 0, bottom = 0, left = 0;

  /// From one to four numbers, in the order of CSS.
  static Sides of(const Value& value);
  [[nodiscard]] Vec2 total() const { return {left + right, top + bottom}; }
  [[nodiscard]] Rect inside(const Rect& rect) const;
  bool operator==(const Sides&) const = default;
};

/// Null passes. `name` is the field's, which the checks of a Field are not told.
Status checkLength(std::string_view name, const Value& value, const ValueSource& source);
Status checkSides(std::string_view name, const Value& value, const ValueSource& source, double least);

/// A name as a template's argument.
template <size_t size>
struct FieldName {
  // NOLINTNEXTLINE(*-explicit-*, *-avoid-c-arrays): it is made from a literal
  constexpr FieldName(const char (&literal)[size]) { std::copy_n(literal, size, text.data()); }
  std::array<char, size> text{};
};

template <auto member, FieldName name>
constexpr Field lengthField(std::string_view doc) {
  return field<member>(name.text.data(), doc)
      .checkedBy([](const Value& value, const ValueSource& source) {
        return checkLength(name.text.data(), value, source);
      })
      .declaredAs("number | `${number}%` | 'auto' | null")
      .range(0, maxLength)
      .movable();
}

template <auto member, FieldName name, int least>
constexpr Field sidesField(std::string_view doc) {
  return field<member>(name.text.data(), doc)
      .checkedBy([](const Value& value, const ValueSource& source) {
        return checkSides(name.text.data(), value, source, least);
      })
      .declaredAs("number | readonly number[] | null");
}

/// What a box is asked to be. Where it ends up depends on fonts and the window, and is no part of the
/// simulation.
struct Box {
  Value width{}, height{}, minWidth{}, minHeight{}, maxWidth{}, maxHeight{};
  Value padding{}, margin{};
  double gap = 0;
  double grow = 0;
  double shrink = 1;
  double opacity = 1;
  std::string style{}, theme{}, label{}, tooltip{}, send{};
  Id follow = Id::none;
  int32_t player = 0;
  Color background = transparent;
  FlexDirection direction = FlexDirection::column;
  Align align = Align::stretch;
  Align alignSelf = Align::automatic;
  Justify justify = Justify::start;
  Anchor anchor = Anchor::none;
  Writing writing = Writing::inherit;
  bool wrap = false;
  bool safeArea = true;
  bool clip = false;
  bool visible = true;
  bool disabled = false;
  bool focusable = true;
};

}  // namespace ui

template <>
inline constexpr auto describe<ui::Box> = [] {
  using namespace ui;
  return Description{
      "Box", "A rectangle of the interface, which lays out its child boxes as CSS flexbox does.",
      fields(
          field<&Box::direction>("direction", "Which way its children follow each other.")
              .oneOf("column\nrow"),
          field<&Box::wrap>("wrap", "Whether children that do not fit start a new line."),
          field<&Box::gap>("gap", "Pixels between children; 0 takes its style's.").range(0, maxLength),
          sidesField<&Box::padding, "padding", 0>(
              "Pixels inside its edges, as one to four numbers in the order of CSS. Null takes its style's."),
          sidesField<&Box::margin, "margin", -1'000'000>("Pixels outside its edges, given as padding is."),
          lengthField<&Box::width, "width">(
              R"(Pixels, or a share of its parent such as "50%". Null fits its content.)"),
          lengthField<&Box::height, "height">("As width."),
          lengthField<&Box::minWidth, "minWidth">("Its least width."),
          lengthField<&Box::minHeight, "minHeight">("Its least height."),
          lengthField<&Box::maxWidth, "maxWidth">("Its greatest width."),
          lengthField<&Box::maxHeight, "maxHeight">("Its greatest height."),
          field<&Box::grow>("grow", "Its share of the room that is left over in its parent.")
              .range(0, maxLength),
          field<&Box::shrink>("shrink", "Its share of giving way when its parent is too small.")
              .range(0, maxLength),
          field<&Box::align>("align", "Where its children go across its direction.")
              .oneOf("stretch\nstart\ncenter\nend\nflex-start\nflex-end"),
          field<&Box::alignSelf>("alignSelf", "In place of its parent's align.")
              .oneOf("stretch\nstart\ncenter\nend\nflex-start\nflex-end\nauto"),
          field<&Box::justify>("justify", "Where its children go along its direction.")
              .oneOf("start\ncenter\nend\nspace-between\nspace-around\nspace-evenly\nflex-start\nflex-end"),
          field<&Box::anchor>("anchor",
                              "Pins it to a place of its parent or of the screen, apart from its siblings.")
              .oneOf(
                  "none\ntopLeft\ntop\ntopRight\nleft\ncenter\nright\nbottomLeft\nbottom\nbottomRight\nfill"),
          field<&Box::safeArea>(
              "safeArea", "Whether an anchor on the screen keeps clear of notches and of what is cropped."),
          field<&Box::follow>(
              "follow", "An entity of the world. The box's anchor, by default its bottom, stays on it."),
          field<&Box::clip>("clip", "Whether its children are cut off at its edges."),
          field<&Box::visible>("visible", "A hidden box takes no room, and neither do those in it."),
          field<&Box::player>("player", "Online, the only player who sees and uses it; 0 is everyone.")
              .range(0, maxPlayers),
          field<&Box::disabled>("disabled", "Whether it and the widgets in it cannot be used."),
          field<&Box::focusable>(
              "focusable",
              "If not, it and the widgets in it never take the focus, and are for the pointer alone."),
          field<&Box::opacity>("opacity", "0 is invisible. It multiplies that of the boxes in it.")
              .range(0, 1),
          field<&Box::background>("background", "A colour in place of its style's."),
          field<&Box::style>("style", "Names of the theme's styles, separated by blanks."),
          field<&Box::theme>("theme", "The name of a theme for it and the boxes in it."),
          field<&Box::writing>("writing", "Whether rows start on the right. By default the language decides.")
              .oneOf("inherit\nltr\nrtl"),
          field<&Box::label>("label",
                             "Its name for screen readers and tests, if it shows no text. On a page of Tabs, "
                             "the tab's title."),
          field<&Box::tooltip>("tooltip", "Text that shows while the player dwells on it."),
          field<&Box::send>("send", "A message that everything gets when this widget is used."))};
}();

}  // namespace orrery
