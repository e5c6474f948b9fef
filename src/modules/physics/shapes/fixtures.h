#pragma once

#include <box2d/b2_math.h>

#include "modules/physics/rigid.h"

namespace orrery {

inline b2Vec2 toBox2d(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 fromBox2d(b2Vec2 v) { return {v.x, v.y}; }

/// Gives a solid part its fixtures, on its rigid's body. A tile map's come from `refreshChunks`.
void createFixtures(BodyPart& part);

/// Brings the stale chunks of a tile map up to date. An edge that is still the same keeps its fixture.
void refreshChunks(BodyPart& part);

}  // namespace orrery
