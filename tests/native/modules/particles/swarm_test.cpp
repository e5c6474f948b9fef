#include "modules/particles/swarm.h"

#include <doctest/doctest.h>

#include "modules/particles/actions.h"
#include "modules/particles/births.h"

namespace orrery::particles {
namespace {

uint64_t digestOf(const Swarm& swarm) {
  Hasher hasher;
  swarm.hash(hasher);
  return hasher.digest();
}

EmitterProgram drifting() {
  EmitterProgram program;
  program.initializers.lifetime = {0.1, 2};
  program.initializers.velocity = {.kind = Zone::Kind::disc, .radius = {0, 50}};
  program.actions = {{.kind = ParticleAction::Kind::drift, .vector = {9, 9}}, {ParticleAction::Kind::move}};
  return program;
}

void run(Swarm& swarm, Random& random, int ticks) {
  const EmitterProgram program = drifting();
  for (int tick = 0; tick < ticks; ++tick) {
    runActions(swarm, program, {}, random, 1.0 / 60);
    giveBirth(swarm, program.initializers, {}, random, 13, 0, 0);
  }
}

TEST_CASE("a swarm that is loaded from a save goes on exactly as the one that was saved") {
  Swarm original;
  Random random;
  run(original, random, 97);
  REQUIRE(original.living() < original.slots());
  Swarm copy;
  REQUIRE(copy.load(original.save()));
  CHECK(digestOf(copy) == digestOf(original));

  Random same = random;
  run(original, random, 150);
  run(copy, same, 150);
  CHECK(copy.living() == original.living());
  CHECK(digestOf(copy) == digestOf(original));
}

TEST_CASE("every attribute of the last particle is in the hash") {
  Swarm swarm;
  Random random;
  run(swarm, random, 1);
  for (size_t column = 0; column < stateColumns; ++column) {
    const uint64_t before = digestOf(swarm);
    swarm.set(static_cast<Column>(column), 12, swarm.at<uint32_t>(static_cast<Column>(column), 12) ^ 1);
    CHECK(digestOf(swarm) != before);
  }
}

TEST_CASE("a damaged save is refused") {
  Swarm swarm;
  Random random;
  giveBirth(swarm, {}, {}, random, 1, 0, 0);
  for (const Value& column : {Value("7fc00000"), Value("0000000g"), Value("000000"), Value(3)}) {
    Value saved = swarm.save();
    saved.items()[1] = column;
    CHECK_FALSE(Swarm().load(saved));
  }
  CHECK_FALSE(Swarm().load({}));
  CHECK(Swarm().load(Swarm().save()));
}

}  // namespace
}  // namespace orrery::particles
