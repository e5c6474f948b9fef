#include "core/base/random.h"
#include "core/engine/module.h"

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

namespace orrery {
namespace {

/// stb's noise repeats after this distance.
constexpr double noisePeriod = 256;

/// From -1 to 1. Each octave has twice the detail of the last, and `gain` times its strength.
double fractalNoise(uint32_t seed, Vec2 point, double z, uint32_t octaves, double gain) {
  Random random{scramble(seed)};
  double sum = 0;
  double total = 0;
  double strength = 1;
  double frequency = 1;
  for (uint32_t octave = 0; octave < octaves; ++octave) {
    // stb has only 256 seeds and is 0 at whole numbers, so the seed also shifts it. Wrapping here keeps far
    // places as smooth as near ones, although stb takes floats.
    const auto shifted = [&](double at) {
      return static_cast<float>(std::fmod(at * frequency, noisePeriod) + random.next() * noisePeriod);
    };
    const std::array at{shifted(point.x), shifted(point.y), shifted(z)};
    sum += strength *
           stb_perlin_noise3_seed(at[0], at[1], at[2], 0, 0, 0, static_cast<uint8_t>(random.nextBits()));
    total += strength;
    strength *= gain;
    frequency *= 2;
  }
  return std::clamp(sum / total, -1.0, 1.0);
}

}  // namespace

void installNoise(Module& module) { module.function<&fractalNoise>("noise", "seed point z octaves gain"); }

}  // namespace orrery
