#pragma once

// Box2D includes this in place of its own settings.

#include <cstdarg>
#include <cstdint>
#include <cstdlib>

/// Box2D works in pixels here. This only scales its tolerances, so that the overlap it allows is 0.08 px.
#define b2_lengthUnitsPerMeter 16.0f
#define b2_maxPolygonVertices 8

namespace orrery {
struct JointState;
struct BodyPart;
struct Rigid;
}  // namespace orrery

struct b2BodyUserData {
  /// Null for the static body that stands for the scene.
  orrery::Rigid* rigid = nullptr;
  /// What forces have added to its velocity and spin for the step that Box2D is taking.
  float pushX = 0;
  float pushY = 0;
  float twist = 0;
};
struct b2JointUserData {
  orrery::JointState* state = nullptr;
};
struct b2FixtureUserData {
  orrery::BodyPart* part = nullptr;
  /// A copy of `partyOf` the part, since reading it there costs several cache misses.
  uint32_t party = 0;
  bool oneWay = false;
};

inline void* b2Alloc(int32_t size) { return std::malloc(size); }
inline void b2Free(void* memory) { std::free(memory); }
inline void b2Log(const char* /*format*/, ...) {}

#include <box2d/b2_common.h>

// Each joint has a virtual Dump, which would keep its texts and printf in the download.
#define b2Dump(...) static_cast<void>(0)
#define b2OpenDump(name) static_cast<void>(0)
#define b2CloseDump() static_cast<void>(0)
