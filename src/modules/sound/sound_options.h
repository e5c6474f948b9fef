#pragma once

// The options that the methods of `game.sound` take.

#include "core/schema/options.h"

namespace orrery {

extern const OptionsType soundFadeOptions;
extern const OptionsType soundOptions;
extern const OptionsType effectOptions;
extern const OptionsType musicOptions;

}  // namespace orrery
