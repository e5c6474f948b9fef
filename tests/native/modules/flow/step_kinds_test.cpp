#include "modules/flow/step_kinds.h"

#include <doctest/doctest.h>

#include "core/engine/module.h"
#include "core/engine/saved_games.h"
#include "core/engine/state_hash.h"
#include "core/scene/pace.h"
#include "modules/flow/timers.h"

using namespace orrery;

namespace {

struct Gauge {
  Value width = "50%";
  double level = 0;
};

}  // namespace

template <>
inline constexpr auto orrery::describe<Gauge> = Description{
    "Gauge", "", fields(field<&Gauge::width>("width", "").movable(), field<&Gauge::level>("level", "")), "",
    true};

namespace {

Result<ParsedStep> parseQuestion(World& /*world*/, const Value& step, const std::string& /*path*/) {
  ParsedStep parsed{step["ask"], {}};
  for (const Value& answer : step["answers"].items()) parsed.branches.push_back(answer.find("then"));
  return parsed;
}

constexpr StepKind question{"ask", parseQuestion};

/// A game whose sequences may ask questions and move a gauge.
struct Quiz {
  Quiz() : engine({}) {
    world.extend(typeKey<StepKind>, const_cast<StepKind*>(&question));  // NOLINT(*-const-cast)
    world.define<Gauge>();
    world.add<Gauge>(gameNode(world));
  }

  Result<double> start(std::string_view steps) {
    const Value parsed = relaxedJson(steps);
    return startTimer(world, gameNode(world), 0, {}, &parsed);
  }
  Timer& timer(double serial) { return *timersOf(world, gameNode(world))->withSerial(serial); }
  const Gauge& gauge() { return *world.get<Gauge>(gameNode(world)); }
  std::string asked() {
    std::string texts;
    for (const OpenStep& step : openSteps(world, "ask")) texts += step.data->string();
    return texts;
  }
  void answer(std::optional<size_t> branch = {}) { finishStep(world, openSteps(world, "ask").at(0), branch); }

  Engine engine;
  World& world = engine.world;
};

constexpr std::string_view interview = R"([
  {ask: "a"},
  {ask: "b", answers: [{}, {then: [{ask: "c"}, {tween: {to: {"Gauge.level": 6}, duration: 0.1}}]}]},
  {ask: "d"},
])";

}  // namespace

TEST_CASE("a module's step waits until it is finished, and goes on with the chosen branch") {
  Quiz quiz;
  REQUIRE(quiz.start(interview));
  runTicks(quiz.engine, 9);
  CHECK(quiz.asked() == "a");
  quiz.answer();
  CHECK(quiz.asked().empty());
  runTicks(quiz.engine, 1);
  quiz.answer(1);
  runTicks(quiz.engine, 1);
  CHECK(quiz.asked() == "c");
  quiz.answer();
  runTicks(quiz.engine, 5);
  CHECK(quiz.gauge().level == doctest::Approx(5));
  runTicks(quiz.engine, 1);
  CHECK(quiz.asked() == "d");
}

TEST_CASE(
    "open steps come oldest first, and go on while the game is paused but not while their sequence is") {
  Quiz quiz;
  REQUIRE(quiz.start(R"([{ask: "a"}, {ask: "c"}])"));
  quiz.timer(*quiz.start(R"([{ask: "b"}])")).paused = true;
  gameWide<Pace>(quiz.world).paused = true;
  quiz.answer();
  runTicks(quiz.engine, 1);
  REQUIRE(quiz.asked() == "bc");
  CHECK_FALSE(openSteps(quiz.world, "ask")[0].isRunning);
  CHECK(openSteps(quiz.world, "ask")[1].isRunning);
}

TEST_CASE("a skip stops at a step that has branches") {
  Quiz quiz;
  const double serial = *quiz.start(interview);
  quiz.timer(serial).skip(quiz.world, gameNode(quiz.world), 60);
  CHECK(quiz.asked() == "b");
  quiz.answer(1);
  quiz.timer(serial).skip(quiz.world, gameNode(quiz.world), 60);
  CHECK(quiz.timer(serial).isDone());
  CHECK(quiz.gauge().level == 6);
}

TEST_CASE("an open step survives a save, which a game without its kind refuses") {
  Quiz quiz;
  REQUIRE(quiz.start(interview));
  quiz.answer();
  runTicks(quiz.engine, 1);
  const Value saved = relaxedJson(saveGame(quiz.engine));
  Quiz other;
  REQUIRE(restoreGame(other.engine, saved));
  CHECK(other.asked() == "b");
  CHECK(stateHash(other.engine) == stateHash(quiz.engine));

  Engine plain({});
  plain.world.define<Gauge>();
  const Status refused = restoreGame(plain, saved);
  REQUIRE_FALSE(refused);
  CHECK(refused.error().text.find("\"ask\" step") != std::string::npos);
}

TEST_CASE("an error in a branch names its place") {
  const auto refused = Quiz().start(R"([{ask: "a", answers: [{}, {then: [{wait: -1}]}]}])");
  REQUIRE_FALSE(refused);
  CHECK(refused.error().text.starts_with("steps[0].answers[1].then[0].wait"));
}

TEST_CASE("a tween moves a movable json field, and needs a start if that holds no number") {
  Quiz quiz;
  CHECK_FALSE(quiz.start(R"([{tween: {to: {"Gauge.width": 10}, duration: 1}}])"));
  REQUIRE(quiz.start(R"([{tween: {from: {"Gauge.width": 4}, to: {"Gauge.width": 10}, duration: 1}}])"));
  runTicks(quiz.engine, 30);
  CHECK(quiz.gauge().width.number() == doctest::Approx(7));
}
