#include "modules/ui/widgets.h"

namespace orrery::ui {

Status Slider::validate() const {
  if (min <= max) return {};
  return fail(Code::invalidValue, "Slider.min must be at most its max, ", max, ", not ", min, ".");
}

double Slider::snapped(double wanted) const {
  if (wanted >= max || wanted <= min) return wanted <= min ? min : max;
  if (step > 0) wanted = min + std::round((wanted - min) / step) * step;
  // Three steps of 0.1 must give 0.3.
  constexpr double decimals = 1e9;
  if (std::abs(wanted) < 1e6 && max - min > 1e-3) wanted = std::round(wanted * decimals) / decimals;
  return std::max(min, std::min(wanted, max));
}

Role roleOf(const World& world, const Node& entity) {
  for (const Row* row = entity.firstRow; row != nullptr; row = row->next) {
    const Role* role = world.trait<Role>(row->type);
    if (role != nullptr && !row->is(Row::removed)) return *role;
  }
  return Role::none;
}

Status checkValues(const Value& value, const ValueSource& source) {
  const auto refuse = [&](const Value& wrong, TextRef key, TextRef expected) {
    return failAt({std::string(source.file), wrong.position}, Code::invalidValue, source.owner, ".values",
                  key, " must be ", expected, ", not ", wrong.describe(), ".");
  };
  if (!value.isObject() && !value.isNull()) return refuse(value, "", "an object");
  for (const auto& [key, each] : value.members()) {
    if (!each.isString() && !each.isNumber()) return refuse(each, concat(".", key), "text or a number");
  }
  return {};
}

}  // namespace orrery::ui
