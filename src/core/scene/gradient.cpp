#include "core/scene/gradient.h"

#include "core/schema/options.h"

namespace orrery {
namespace {

constexpr Field gradientPlace{.type = FieldType::vector2, .min = -1e6, .max = 1e6};
constexpr Field colorsKey =
    requiredKey("colors", Field().listOf(FieldType::color).items(2, Gradient().stops.size()),
                R"(["#6cc2ff", "#1b2a6b"])", "From 2 to 32.");
constexpr Field stopsKey =
    optionalKey("stops", Field().listOf(FieldType::number).range(0, 1).oneForEach("colors"), "[]",
                "Each colour's place, in rising order.");
constexpr auto linearKeys = fields(
    colorsKey, stopsKey, optionalKey("from", gradientPlace, "[0.5, 0]", "Its start, as shares of the box."),
    optionalKey("to", gradientPlace, "[0.5, 1]", "Its end, as shares of the box."));
constexpr auto radialKeys =
    fields(colorsKey, stopsKey, optionalKey("center", gradientPlace, "[0.5, 0.5]", "As shares of the box."),
           optionalKey("radius", Field().range(1e-6, 1e6), "1", "A share of half the box's longer side."));
constexpr std::array gradientVariants{OptionsType{.name = "linear", .fields = linearKeys},
                                      OptionsType{.name = "radial", .fields = radialKeys}};

Gradient gradientFrom(const Value& options) {
  Gradient gradient{.radial = options["type"].string() == "radial"};
  if (gradient.radial) gradient.from = {0.5, 0.5};
  if (const Value* from = options.find(gradient.radial ? "center" : "from")) gradient.from = from->vector();
  if (const Value* to = options.find("to")) gradient.to = to->vector();
  if (const Value* radius = options.find("radius")) gradient.radius = radius->number();
  const auto colors = options["colors"].items();
  const auto stops = options["stops"].items();
  gradient.count = colors.size();
  for (size_t i = 0; i < colors.size(); i++) {
    const double even = static_cast<double>(i) / static_cast<double>(colors.size() - 1);
    gradient.stops[i] = {static_cast<float>(stops.empty() ? even : stops[i].number()),
                         parseColor(colors[i].string()).value_or(transparent)};
  }
  return gradient;
}

const char* findGradientFault(const Value& options) {
  const Gradient gradient = gradientFrom(options);
  if (!gradient.radial && gradient.from == gradient.to) return R"(have "from" and "to" apart)";
  for (size_t i = 1; i < gradient.count; i++) {
    if (gradient.stops[i].at < gradient.stops[i - 1].at) return "have its stops in rising order";
  }
  return nullptr;
}

}  // namespace

constexpr OptionsType gradientType{.name = "Gradient",
                                   .variants = gradientVariants,
                                   .isTypeOptional = true,
                                   .bareKey = "colors",
                                   .expected = "a list of colours, {colors, …} or null",
                                   .findFault = findGradientFault};

Status readGradient(const Value& value, Gradient& gradient) {
  gradient = {};
  ORRERY_ASSIGN(const Value options, parseOptions(gradientType, value, "gradient"));
  gradient = gradientFrom(options);
  return {};
}

}  // namespace orrery
