#include "modules/particles/zone.h"

namespace orrery::particles {

Vec2 Zone::pick(Random& random) const {
  if (kind == Kind::point) return at;
  const double first = random.next();
  if (kind == Kind::line) return at + size * first;
  const double second = random.next();
  if (kind == Kind::rectangle) return at + size * Vec2{first - 0.5, second - 0.5};
  const double inner = radius.low * radius.low;
  const double distance = std::sqrt(inner + (radius.high * radius.high - inner) * first);
  return at + rotated({distance, 0}, angle + spread * (second - 0.5));
}

}  // namespace orrery::particles
