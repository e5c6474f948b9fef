#pragma once

#include "core/scene/game_wide.h"

namespace orrery {

/// In ticks: ten steps of 0.1 must reach 1, whatever the rounding.
inline constexpr double tickTolerance = 1e-6;

/// How fast the game's time passes.
struct Pace {
  double timeScale = 1;
  bool paused = false;
  double lead = 0;
  double lastSerial = 0;

  [[nodiscard]] double rate() const { return paused ? 0 : timeScale; }
};

template <>
inline constexpr auto describe<Pace> = Description{
    "Pace", "",
    fields(field<&Pace::timeScale>("timeScale", "").range(0, 100), field<&Pace::paused>("paused", ""),
           field<&Pace::lead>("lead", "Ticks gained through the time scale.").readOnly(),
           field<&Pace::lastSerial>("lastSerial", "").readOnly()),
    "", true};

/// Names a timer or a state's stay on the stack. Like an id, it is never used again.
inline double nextSerial(World& world) { return ++gameWide<Pace>(world).lastSerial; }

}  // namespace orrery
