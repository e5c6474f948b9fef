// How a crowd that is seen from above flows. Sliding alone would leave it in a heap on one side of its goal,
// like sand. So a character that is held up behind others who are going its way walks round them, keeping
// them on one side, for as long as that gets it anywhere.

#include "modules/physics/characters/character_controller.h"

namespace orrery {
namespace {

// These are multiples of the character's size.
/// It sets out only if there is this much room.
constexpr double leastRoom = 0.5;
/// It turns round when it has lost this much ground.
constexpr double mostLost = 1.5;
/// It gives up when it has walked this far without gaining `leastGain`, so that a crowd comes to rest.
constexpr double patience = 12;
constexpr double leastGain = 0.125;

/// A character that is hemmed in looks for room this often, in seconds.
constexpr double lookInterval = 0.2;
/// Surfaces whose normals are more opposed than this form a dead end.
constexpr double narrowest = -0.7;
constexpr int maxTurns = 3;

bool isQueueing(const Bump& hit, Vec2 heading) {
  return dot(hit.obstacle->rigid->heldUpVelocity, heading) > 0;
}

}  // namespace

/// Spends the rest of its movement on going round what it has hit. Returns false if it should slide instead.
bool CharacterController::sidestep(const Bump& hit, Vec2 heading, double distance) {
  Sidestep& state = character_.sidestep;
  const double size = mover_.size();
  if (state.wait > 0 || state.walked >= patience * size || !isQueueing(hit, heading)) return false;
  if (state.side == 0) state.side = cross(hit.normal, heading) < 0 ? -1 : 1;
  const Vec2 start = mover_.position;
  for (int tries = 0; tries < 2 && !state.isGoing; ++tries) {
    state.isGoing = skirt(hit.normal, heading, leastRoom * size, true) &&
                    length(mover_.position - start) > leastRoom * size / 2;
    mover_.position = start;
    if (!state.isGoing) state.side = -state.side;
  }
  if (!state.isGoing) {
    state.wait = lookInterval;
    return false;
  }
  state.isGoing = skirt(hit.normal, heading, distance, false);
  const Vec2 gone = mover_.position - start;
  state.walked += length(gone);
  if (!state.isGoing || (state.lost > mostLost * size && dot(gone, heading) < 0)) state.side = -state.side;
  return true;
}

/// Walks along the outline of a queue. Returns false at a dead end, or at anything else.
bool CharacterController::skirt(Vec2 normal, Vec2 heading, double distance, bool isTrial) {
  for (int turn = 0; turn < maxTurns; ++turn) {
    const Vec2 way = Vec2{-normal.y, normal.x} * (character_.sidestep.side * distance);
    const auto hit = isTrial ? mover_.move(way) : advance(way);
    if (!hit) return true;
    if (!isTrial) bump(*hit);
    if (!isQueueing(*hit, heading) || dot(hit->normal, normal) < narrowest) break;
    distance *= 1 - hit->fraction;
    normal = hit->normal;
  }
  return false;
}

/// Call after each tick's walk.
void CharacterController::noteProgress(Vec2 heading, Vec2 gone) {
  Sidestep& state = character_.sidestep;
  if (heading == Vec2{}) state = {};
  if (state.side == 0) return;
  state.wait = std::max(state.wait - step_.dt, 0.0);
  state.lost -= dot(gone, directionOf(heading));
  if (state.lost < -leastGain * mover_.size()) state.lost = state.walked = 0;
}

}  // namespace orrery
