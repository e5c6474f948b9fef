#include "modules/flow/easing.h"

#include <algorithm>

namespace orrery {
namespace {

enum class Curve : uint8_t { quad, cubic, quart, quint, sine, expo, circ, back, elastic, bounce };

const std::vector<std::string_view>& allEasings() {
  static const auto names = split(easingNames, "\n");
  return names;
}

double bounceOut(double t) {
  const double x = t * 2.75;
  const auto arc = [&](double middle, double lowest) { return (x - middle) * (x - middle) + lowest; };
  if (x < 1) return arc(0, 0);
  if (x < 2) return arc(1.5, 0.75);
  return x < 2.5 ? arc(2.25, 0.9375) : arc(2.625, 0.984375);
}

/// Robert Penner's curves.
double easeIn(Curve curve, double t) {
  switch (curve) {
    case Curve::quad: return t * t;
    case Curve::cubic: return t * t * t;
    case Curve::quart: return t * t * t * t;
    case Curve::quint: return t * t * t * t * t;
    case Curve::sine: return 1 - std::cos(t * pi / 2);
    case Curve::expo: return std::pow(2, 10 * t - 10);
    case Curve::circ: return 1 - std::sqrt(1 - t * t);
    case Curve::back: return t * t * (2.70158 * t - 1.70158);
    case Curve::elastic: return -std::pow(2, 10 * t - 10) * std::sin((10 * t - 10.75) * 2 * pi / 3);
    case Curve::bounce: break;
  }
  return 1 - bounceOut(1 - t);
}

}  // namespace

Result<Easing> Easing::read(const Value& name) {
  Easing easing;
  const std::string_view text = name.string();
  const auto& names = allEasings();
  if (name.isNull()) return easing;
  easing.number_ = static_cast<size_t>(std::ranges::find(names, text) - names.begin());
  if (easing.number_ < names.size()) return easing;
  // Other engines write "easeOutQuad" or "Quad.easeOut", and CSS "ease-in-out", which is nearest to sine.
  std::string meant(text);
  if (const std::string lower = lowerCase(text); lower.find("ease") != std::string::npos) {
    const auto has = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
    meant = "sine";
    for (size_t number = 1; number < names.size(); number += 3) {
      const std::string_view curve = names[number].substr(0, names[number].rfind("In"));
      if (has(curve)) meant = curve;
    }
    const bool goesIn = has("easein") || has("-in") || has(".in");
    meant += goesIn == has("out") ? "InOut" : goesIn ? "In" : "Out";
  }
  return fail(Code::invalidValue,
              R"(ease must be "linear" or a name like "quadIn", "backOut" or "sineInOut", not )",
              name.describe(), ".", suggestion(meant, names));
}

Status checkEasing(const Value& name, const ValueSource& source) {
  const auto easing = Easing::read(name);
  if (easing) return {};
  return failAt({std::string(source.file), name.position}, Code::invalidValue, source.owner, ".",
                easing.error().text);
}

std::string Easing::name() const { return std::string(allEasings()[number_]); }

double Easing::at(double share) const {
  if (number_ == 0 || share <= 0 || share >= 1) return std::clamp(share, 0.0, 1.0);
  const auto curve = static_cast<Curve>((number_ - 1) / 3);
  const size_t ends = (number_ - 1) % 3;
  if (ends == 0) return easeIn(curve, share);
  if (ends == 1) return 1 - easeIn(curve, 1 - share);
  return share < 0.5 ? easeIn(curve, 2 * share) / 2 : 1 - easeIn(curve, 2 - 2 * share) / 2;
}

}  // namespace orrery
