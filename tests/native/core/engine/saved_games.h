#pragma once

#include "core/content/json.h"
#include "core/engine/saving.h"
#include "modules/flow/states.h"

namespace orrery {

inline Value relaxedJson(std::string_view text) { return *parseJson(text, "", JsonDialect::relaxed); }

inline std::string saveGame(const Engine& engine) {
  Saver saver(engine, false);
  std::string text;
  for (std::string piece = saver.nextPiece(); !piece.empty(); piece = saver.nextPiece()) text += piece;
  return text;
}

inline Status restoreGame(Engine& engine, const Value& saved) {
  Restorer restorer(engine, saved);
  ORRERY_TRY(restorer.begin());
  ORRERY_TRY(restorer.addNodes(saved["nodes"]));
  return restorer.finish();
}

/// No JavaScript answers, so its hooks do nothing.
inline void runTicks(Engine& engine, int count) {
  for (; count > 0; --count) {
    engine.schedule.beginTick();
    while (engine.schedule.resume().kind != Batch::Kind::done) continue;
  }
}

/// Defines what the saves of tests/support/history/fair.js name.
inline void defineFair(Engine& engine) {
  static const Value components = relaxedJson(R"({
    Hero: {needs: [Character], fields: {shots: 0, luck: 0, last: {type: entity}, diary: {type: json}}},
    Card: {},
    "census[0]": {fields: {came: 0, went: 0}},
  })");
  for (const auto& [name, spec] : components.members())
    std::ignore = engine.world.define(name, spec, name.ends_with(']'));
  std::ignore = engine.world.service<StateMachine>().define(
      "play", relaxedJson("{screen: fair, systems: [census], freezes: true}"));
  std::ignore = engine.world.service<StateMachine>().define("pause", relaxedJson("{freezes: true}"));
}

}  // namespace orrery
