#pragma once

// What an Emitter's JSON fields may hold.

#include "core/schema/options.h"

namespace orrery::particles {

/// Their variants are in the order of the `Kind` of Counter, Zone and ParticleAction.
extern const OptionsType counterType;
extern const OptionsType zoneType;
extern const OptionsType actionType;

extern const OptionsType initializersType;

/// In the order of Form.
inline constexpr std::string_view formNames = "square\ncircle\nglow";

}  // namespace orrery::particles
