#include "modules/ui/box.h"

namespace orrery::ui {
namespace {

Status refuseLayout(std::string_view name, const Value& value, const ValueSource& source, TextRef expected) {
  return failAt({std::string(source.file), value.position}, Code::invalidValue, source.owner,
                source.owner.empty() ? "" : ".", name, " must be ", expected, ", not ", value.describe(),
                ".");
}

std::span<const Value> numbersIn(const Value& value) {
  return value.isArray() ? value.items() : std::span(&value, 1);
}

/// A file may hold a number as text.
std::optional<double> numberIn(const Value& value) {
  return value.isNumber() ? value.number() : parseNumber(value.string());
}

}  // namespace

Length Length::of(const Value& value) {
  const std::string_view text = trimmed(value.string());
  const bool isPercent = text.ends_with('%');
  const auto amount = isPercent ? parseNumber(text.substr(0, text.size() - 1)) : numberIn(value);
  if (!amount || *amount < 0 || *amount > maxLength) return {};
  return {isPercent ? Unit::percent : Unit::pixels, *amount};
}

Sides Sides::of(const Value& value) {
  const auto all = numbersIn(value);
  if (all.empty()) return {};
  const auto at = [&](size_t index) { return numberIn(all[index]).value_or(0); };
  const double right = at(all.size() > 1 ? 1 : 0);
  return {at(0), right, at(all.size() > 2 ? 2 : 0), all.size() > 3 ? at(3) : right};
}

Rect Sides::inside(const Rect& rect) const {
  return {rect.x + left, rect.y + top, std::max(0.0, rect.width - left - right),
          std::max(0.0, rect.height - top - bottom)};
}

Status checkLength(std::string_view name, const Value& value, const ValueSource& source) {
  if (value.isNull() || value.string() == "auto" || Length::of(value).unit != Length::Unit::automatic)
    return {};
  return refuseLayout(name, value, source,
                      concat("pixels from 0 to ", maxLength, R"(, a percentage such as "50%", or "auto")"));
}

Status checkSides(std::string_view name, const Value& value, const ValueSource& source, double least) {
  if (value.isNull()) return {};
  const auto all = numbersIn(value);
  if (all.empty() || all.size() > 4)
    return refuseLayout(name, value, source, "a number, or a list of one to four");
  for (const Value& side : all) {
    const auto amount = numberIn(side);
    if (!amount || *amount < least || *amount > maxLength)
      return refuseLayout(name, side, source, concat("pixels from ", least, " to ", maxLength));
  }
  return {};
}

}  // namespace orrery::ui
