#include "modules/particles/births.h"

#include <algorithm>

namespace orrery::particles {
namespace {

Color pickColor(const Initializers& born, Random& random) {
  const auto& colors = born.colors;
  if (colors.size() == 1) return colors.front();
  const double place = random.next() * static_cast<double>(colors.size() - (born.isPalette ? 0 : 1));
  const auto index = static_cast<size_t>(place);
  if (born.isPalette) return colors[index];
  const Color from = colors[index];
  const Color to = colors[index + 1];
  const auto mix = [share = place - static_cast<double>(index)](uint8_t a, uint8_t b) {
    return static_cast<uint8_t>(std::floor(a + (b - a) * share + 0.5));
  };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

/// An entity's pose can be any size at all. What is not a number becomes 0, since its bits differ by machine.
float narrowed(double value) { return std::abs(value) < 1e12 ? static_cast<float>(value) : 0; }

/// What a matrix does to a particle besides placing it.
struct Turning {
  explicit Turning(const Matrix& place)
      : turn{place.a, place.b, place.c, place.d},
        scale(std::sqrt(std::abs(place.determinant()))),
        handedness(place.determinant() < 0 ? -1 : 1),
        angle(place.c == 0 && place.d > 0 ? 0 : std::atan2(-place.c, place.d)) {}

  Matrix turn;
  double scale;
  double handedness;
  /// Measured on the downward axis, so that a mirrored entity's pictures stay the right way up.
  double angle;
};

}  // namespace

void changeSpace(Swarm& swarm, const Matrix& toNew) {
  const Turning by(toNew);
  for (size_t slot = 0; slot < swarm.slots(); ++slot) {
    const auto put = [&](Column column, double value) { swarm.set(column, slot, narrowed(value)); };
    const auto map = [&](Column x, Column y, const Matrix& matrix) {
      const Vec2 mapped = matrix.apply({swarm.at(x, slot), swarm.at(y, slot)});
      put(x, mapped.x);
      put(y, mapped.y);
    };
    map(Column::x, Column::y, toNew);
    map(Column::lastX, Column::lastY, toNew);
    map(Column::vx, Column::vy, by.turn);
    put(Column::scale, swarm.at(Column::scale, slot) * by.scale);
    put(Column::rotation, by.angle + swarm.at(Column::rotation, slot) * by.handedness);
    put(Column::spin, swarm.at(Column::spin, slot) * by.handedness);
  }
  swarm.settle();
}

void giveBirth(Swarm& swarm, const Initializers& born, const Source& source, Random& random, size_t count,
               double age, double dt) {
  const Matrix& place = source.place;
  const auto [turn, scale, handedness, angle] = Turning(place);
  for (size_t slot = swarm.add(count); slot < swarm.slots(); ++slot) {
    const Vec2 start = place.apply(born.position.pick(random)) - source.velocity * age;
    const Vec2 velocity = turn.apply(born.velocity.pick(random));
    const Vec2 now = start + velocity * age;
    const Vec2 last = now - velocity * dt;
    const double spin = born.spin.pick(random) * handedness;
    const auto put = [&](Column column, double value) { swarm.set(column, slot, narrowed(value)); };
    put(Column::x, now.x);
    put(Column::y, now.y);
    put(Column::lastX, last.x);
    put(Column::lastY, last.y);
    put(Column::vx, velocity.x);
    put(Column::vy, velocity.y);
    put(Column::age, age);
    put(Column::scale, born.scale.pick(random) * scale);
    put(Column::rotation, angle + born.rotation.pick(random) * handedness + spin * age);
    put(Column::spin, spin);
    swarm.set(Column::lifetime, slot, static_cast<float>(born.lifetime.pick(random)));
    Color color = pickColor(born, random);
    color.a = static_cast<uint8_t>(std::floor(color.a * born.alpha.pick(random) + 0.5));
    swarm.set(Column::color, slot, color);
    swarm.set(Column::pick, slot, static_cast<uint32_t>(random.nextBits()));
  }
}

}  // namespace orrery::particles
