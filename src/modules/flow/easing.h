#pragma once

#include "core/schema/value.h"

namespace orrery {

/// "linear", or a curve and the ends that it eases, as "quadIn", "backOut" and "sineInOut".
class Easing {
 public:
  /// Null is linear.
  static Result<Easing> read(const Value& name);

  [[nodiscard]] std::string name() const;
  [[nodiscard]] size_t number() const { return number_; }
  /// Takes 0 to exactly 0, and 1 to exactly 1.
  [[nodiscard]] double at(double share) const;

 private:
  size_t number_ = 0;
};

}  // namespace orrery
