#include "modules/particles/actions.h"

#include <algorithm>

namespace orrery::particles {
namespace {

using namespace simd;
using Kind = ParticleAction::Kind;

F32 wide(double value) { return splat(static_cast<float>(value)); }

/// Four points or directions.
struct Points {
  F32 x;
  F32 y;
};

Points wide(Vec2 point) { return {wide(point.x), wide(point.y)}; }

class Map {
 public:
  explicit Map(const Matrix& m)
      : across_(wide({m.a, m.b})), down_(wide({m.c, m.d})), shift_(wide({m.x, m.y})) {}

  [[nodiscard]] Points turn(Points p) const {
    return {across_.x * p.x + down_.x * p.y, across_.y * p.x + down_.y * p.y};
  }
  [[nodiscard]] Points apply(Points p) const {
    const Points turned = turn(p);
    return {turned.x + shift_.x, turned.y + shift_.y};
  }

 private:
  Points across_, down_, shift_;
};

/// False for a space that is scaled to nothing, or is so far off that floats would overflow.
bool isUsable(const Matrix& m) {
  return std::abs(m.a) + std::abs(m.b) + std::abs(m.c) + std::abs(m.d) < 1e4 &&
         std::abs(m.x) + std::abs(m.y) < 1e12 && std::abs(m.determinant()) > 1e-8;
}

/// One step of one emitter. The columns are held here so that loops need not look them up.
struct Step {
  size_t count;
  F32 *x, *y, *vx, *vy, *lifetime;
  double dt;

  void age(F32* ages, F32* lastX, F32* lastY) const {
    const F32 seconds = wide(dt);
    // A sum of ticks may fall a hair short of the lifetime that it stands for.
    const F32 slack = wide(dt / 16);
    for (size_t i = 0; i < count; ++i) {
      lastX[i] = x[i];
      lastY[i] = y[i];
      ages[i] += seconds;
      lifetime[i] = ages[i] + slack < lifetime[i] ? lifetime[i] : F32{};
    }
  }

  void integrate(F32* values, const F32* rates) const {
    const F32 seconds = wide(dt);
    for (size_t i = 0; i < count; ++i) values[i] += rates[i] * seconds;
  }

  void scaleAndShift(F32* values, double factor, double shift) const {
    for (size_t i = 0; i < count; ++i) values[i] = values[i] * wide(factor) + wide(shift);
  }

  /// Closes the same share of the gap in each second, whatever the tick rate.
  void approach(F32* values, double target, double rate) const {
    const double kept = std::exp(-rate * dt);
    scaleAndShift(values, kept, target * (1 - kept));
    // What only ever shrinks would end among the denormal numbers, which are many times slower.
    if (target != 0) return;
    for (size_t i = 0; i < count; ++i) values[i] = max(values[i], -values[i]) > 1e-9F ? values[i] : F32{};
  }

  void slow(double amount) const {
    const F32 loss = wide(amount * dt);
    for (size_t i = 0; i < count; ++i) {
      const F32 speed = max(sqrt(vx[i] * vx[i] + vy[i] * vy[i]), splat(1e-9F));
      const F32 kept = max(1 - loss / speed, F32{});
      vx[i] *= kept;
      vy[i] *= kept;
    }
  }

  void drift(Vec2 by, Random& random) const {
    const Points most = wide(by * (dt / 32768));
    for (size_t i = 0; i < count; ++i) {
      const uint64_t first = random.nextBits();
      const I32 bits = as<I32>(U64{first, random.nextBits()});
      vx[i] += toFloat(bits >> 16) * most.x;
      vy[i] += toFloat(as<I32>(as<U32>(bits) << 16) >> 16) * most.y;
    }
  }

  void attract(Vec2 centre, double radius, double strength) const {
    const Points well = wide(centre);
    const F32 nearest = wide(radius);
    const F32 pull = wide(strength * radius * radius * dt);
    for (size_t i = 0; i < count; ++i) {
      const F32 dx = well.x - x[i];
      const F32 dy = well.y - y[i];
      const F32 distance = max(sqrt(dx * dx + dy * dy), nearest);
      const F32 factor = pull / (distance * distance * distance);
      vx[i] += dx * factor;
      vy[i] += dy * factor;
    }
  }

  /// `toZone` puts the zone's centre at the origin, and its direction along x.
  void kill(const Zone& zone, const Map& toZone, bool outside) const {
    const Points half = wide(zone.size / 2);
    const F32 inner = wide(zone.radius.low);
    const F32 outer = wide(zone.radius.high);
    const F32 cosine = wide(zone.spread < 2 * pi ? std::cos(zone.spread / 2) : -2);
    const I32 flip = I32{} - (outside ? 1 : 0);
    const bool isRectangle = zone.kind == Zone::Kind::rectangle;
    for (size_t i = 0; i < count; ++i) {
      const Points p = toZone.apply({x[i], y[i]});
      I32 inside = (max(p.x, -p.x) <= half.x) & (max(p.y, -p.y) <= half.y);
      if (!isRectangle) {
        const F32 distance = sqrt(p.x * p.x + p.y * p.y);
        inside = (distance >= inner) & (distance <= outer) & (p.x >= distance * cosine);
      }
      lifetime[i] = (inside ^ flip) != 0 ? F32{} : lifetime[i];
    }
  }

  void bounce(Vec2 size, const Map& toBox, const Map& fromBox, double restitution) const {
    const Points half = wide(size / 2);
    const F32 kept = wide(restitution);
    const auto reflect = [&](F32& place, F32& speed, F32 limit) {
      const F32 over = place - clamp(place, -limit, limit);
      place = clamp(place - over - over * kept, -limit, limit);
      speed = over * speed > 0 ? -speed * kept : speed;
      return over != 0;
    };
    for (size_t i = 0; i < count; ++i) {
      Points place = toBox.apply({x[i], y[i]});
      Points velocity = toBox.turn({vx[i], vy[i]});
      const I32 hit = reflect(place.x, velocity.x, half.x) | reflect(place.y, velocity.y, half.y);
      if (!any(as<U32>(hit))) continue;
      place = fromBox.apply(place);
      velocity = fromBox.turn(velocity);
      x[i] = hit != 0 ? place.x : x[i];
      y[i] = hit != 0 ? place.y : y[i];
      vx[i] = hit != 0 ? velocity.x : vx[i];
      vy[i] = hit != 0 ? velocity.y : vy[i];
    }
  }
};

void align(Swarm& swarm) {
  for (size_t slot = 0; slot < swarm.slots(); ++slot) {
    const Vec2 velocity{swarm.at(Column::vx, slot), swarm.at(Column::vy, slot)};
    if (velocity != Vec2{})
      swarm.set(Column::rotation, slot, static_cast<float>(std::atan2(velocity.y, velocity.x)));
  }
}

void runInZone(const Step& step, const ParticleAction& action, const Spaces& spaces) {
  const Zone& zone = action.zone;
  const Matrix fromZone =
      (action.isInScene ? spaces.fromScene : spaces.fromEntity) * Matrix::of(Pose{zone.at, zone.angle});
  if (!isUsable(fromZone)) return;
  if (action.kind == Kind::gravityWell)
    return step.attract({fromZone.x, fromZone.y}, zone.radius.high, action.amount);
  const Matrix toZone = fromZone.inverse();
  if (!isUsable(toZone)) return;
  if (action.kind == Kind::deathZone) return step.kill(zone, Map(toZone), action.isOutside);
  step.bounce(zone.size, Map(toZone), Map(fromZone), action.amount);
}

}  // namespace

void runActions(Swarm& swarm, const EmitterProgram& program, const Spaces& spaces, Random& random,
                double dt) {
  const Step step{swarm.vectors(),
                  swarm[Column::x],
                  swarm[Column::y],
                  swarm[Column::vx],
                  swarm[Column::vy],
                  swarm[Column::lifetime],
                  dt};
  step.age(swarm[Column::age], swarm[Column::lastX], swarm[Column::lastY]);
  for (const ParticleAction& action : program.actions) {
    switch (action.kind) {
      case Kind::move:
        step.integrate(step.x, step.vx);
        step.integrate(step.y, step.vy);
        break;
      case Kind::rotate: step.integrate(swarm[Column::rotation], swarm[Column::spin]); break;
      case Kind::align: align(swarm); break;
      case Kind::accelerate:
        if (action.vector.x != 0) step.scaleAndShift(step.vx, 1, action.vector.x * dt);
        if (action.vector.y != 0) step.scaleAndShift(step.vy, 1, action.vector.y * dt);
        break;
      case Kind::friction: step.slow(action.amount); break;
      case Kind::drag:
      case Kind::targetVelocity: {
        const double rate = action.kind == Kind::drag ? action.amount : action.rate;
        step.approach(step.vx, action.vector.x, rate);
        step.approach(step.vy, action.vector.y, rate);
        break;
      }
      case Kind::drift: step.drift(action.vector, random); break;
      case Kind::targetScale: step.approach(swarm[Column::scale], action.amount, action.rate); break;
      default: runInZone(step, action, spaces);
    }
  }
  swarm.settle();
}

}  // namespace orrery::particles
