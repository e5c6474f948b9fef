#include "core/scene/gradient.h"

namespace orrery {

Status readGradient(const Value& value, const ValueSource& source, Gradient& gradient) {
  gradient = {};
  if (value.isNull()) return {};
  const std::string subject = concat(source.owner, source.owner.empty() ? "" : ": ", "gradient");
  const auto refuse = [&](std::string_view rule) {
    return failAt({std::string(source.file), value.position}, Code::invalidValue, subject, " must ", rule,
                  ".");
  };
  if (!value.isArray() && !value.isObject()) return refuse("be a list of colours, {colors, …} or null");
  const auto read = [&](const Field& field, const Value& otherwise) {
    return parseField(field, value[field.name].isNull() ? otherwise : value[field.name],
                      {source.file, subject});
  };

  ORRERY_ASSIGN(
      const Value type,
      read({.name = "type", .type = FieldType::enumeration, .options = "linear\nradial"}, "linear"));
  gradient.radial = type.string() == "radial";
  if (value.isObject()) {
    ORRERY_TRY(checkKeys(value,
                         gradient.radial ? "type colors stops center radius" : "type colors stops from to",
                         concat(subject, " (", type.string(), ")"), source.file));
  }
  ORRERY_ASSIGN(
      const Value from,
      read({.name = gradient.radial ? "center" : "from", .type = FieldType::vector2, .min = -1e6, .max = 1e6},
           Vec2{0.5, gradient.radial ? 0.5 : 0}));
  ORRERY_ASSIGN(const Value to,
                read({.name = "to", .type = FieldType::vector2, .min = -1e6, .max = 1e6}, gradient.to));
  ORRERY_ASSIGN(const Value radius, read({.name = "radius", .min = 1e-6, .max = 1e6}, 1));
  ORRERY_ASSIGN(const Value colors, read(Field{.name = "colors"}.listOf(FieldType::color),
                                         value.isArray() ? value : Value::array()));
  ORRERY_ASSIGN(const Value stops,
                read(Field{.name = "stops"}.listOf(FieldType::number).range(0, 1), Value::array()));

  const size_t count = colors.items().size();
  if (count < 2 || count > gradient.stops.size()) return refuse("have from 2 to 32 colours");
  if (!stops.items().empty() && stops.items().size() != count) return refuse("have a stop for each colour");
  if (!gradient.radial && from == to) return refuse(R"(have "from" and "to" apart)");
  for (size_t i = 0; i < count; i++) {
    const double even = static_cast<double>(i) / static_cast<double>(count - 1);
    const auto at = static_cast<float>(stops.items().empty() ? even : stops.items()[i].number());
    if (i > 0 && at < gradient.stops[i - 1].at) return refuse("have its stops in rising order");
    gradient.stops[i] = {at, parseColor(colors.items()[i].string()).value_or(transparent)};
  }
  gradient.from = from.vector();
  gradient.to = to.vector();
  gradient.radius = radius.number();
  gradient.count = count;
  return {};
}

Status checkGradient(const Value& value, const ValueSource& source) {
  Gradient unused;
  return readGradient(value, source, unused);
}

}  // namespace orrery
