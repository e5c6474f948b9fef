#pragma once

// Where the parts of widgets are, for painting them and for finding what a pointer is on. All is in the box's
// own space.

#include "modules/ui/view/presentation.h"

namespace orrery::ui {

/// How far a slider's knob is along its track, from 0 to 1.
double shareOf(const Slider& slider, double value);
/// The stretch that the middle of the knob moves along. Its width is negative if it starts on the right.
Rect travelOf(BoxView& slider);

std::vector<Rect> tabRects(Presentation& shown, BoxView& tabs);

/// A scroll bar's thumb, and how many pixels of content each pixel of its movement scrolls.
struct Thumb {
  Rect rect{};
  double gearing = 0;
  bool isAcross = false;
};
/// None if there is nothing to scroll.
std::optional<Thumb> thumbOf(BoxView& list, double seconds);

/// A text field's text as it shows.
class FieldText {
 public:
  FieldText(Presentation& shown, BoxView& field);

  /// Where the caret stands for an offset in the value.
  [[nodiscard]] double xOf(size_t offset) const;
  /// The offset whose caret is nearest to a place.
  [[nodiscard]] size_t offsetAt(double x) const;

  /// Within the field's padding.
  Rect window;
  /// Where the text starts, which is outside the window if it has been shifted.
  double left = 0;
  Paragraph* paragraph;

 private:
  /// 0, and then the offset after each character of the value.
  [[nodiscard]] std::vector<uint32_t> stops() const;

  Paragraph* value_;
  bool isSecret_;
};

/// What a KeyBinding shows, and the other action that one of its keys works, if any.
struct BoundKeys {
  std::string names{};
  std::string conflict{};
};
BoundKeys boundKeysOf(const Presentation& shown, const Node& widget);

/// The index of a Choice's value among its options; 0 if it is none of them.
size_t chosenIndex(const Value& options, const Value& value);

}  // namespace orrery::ui
