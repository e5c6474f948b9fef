#pragma once

#include "core/schema/field_values.h"

namespace orrery {

/// One to a line, in the order of their numbers: "linear", and then each curve with its three ends.
inline constexpr std::string_view easingNames =
    "linear\n"
    "quadIn\nquadOut\nquadInOut\n"
    "cubicIn\ncubicOut\ncubicInOut\n"
    "quartIn\nquartOut\nquartInOut\n"
    "quintIn\nquintOut\nquintInOut\n"
    "sineIn\nsineOut\nsineInOut\n"
    "expoIn\nexpoOut\nexpoInOut\n"
    "circIn\ncircOut\ncircInOut\n"
    "backIn\nbackOut\nbackInOut\n"
    "elasticIn\nelasticOut\nelasticInOut\n"
    "bounceIn\nbounceOut\nbounceInOut\n";

/// For `Field::check`, of a key named "ease".
Status checkEasing(const Value& name, const ValueSource& source);

/// "linear", or a curve and the ends that it eases, as "quadIn", "backOut" and "sineInOut".
class Easing {
 public:
  /// Null is linear.
  static Result<Easing> read(const Value& name);

  [[nodiscard]] std::string name() const;
  [[nodiscard]] size_t number() const { return number_; }
  /// The eased value. 0 gives exactly 0, and 1 gives exactly 1.
  [[nodiscard]] double at(double share) const;

 private:
  size_t number_ = 0;
};

}  // namespace orrery
