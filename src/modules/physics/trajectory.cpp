#include "modules/physics/trajectory.h"

#include <algorithm>

namespace orrery {
namespace {

Vec2 leftOf(const Trajectory::Leg& leg, double time) {
  if (time >= leg.end) return {};
  return time <= leg.start ? leg.shift : leg.shift * ((leg.end - time) / (leg.end - leg.start));
}

}  // namespace

void Trajectory::add(const Leg& leg) {
  if (leg.shift != Vec2{} && leg.end > leg.start && leg.end - leg.start < 1) legs_.push_back(leg);
}

void Trajectory::bend(double time, Vec2 travelled) {
  if (time <= lastBend_ || time >= 1) return;
  for (const Leg& leg : legs_) travelled -= leg.shift;
  legs_.push_back({lastBend_, time, travelled});
  lastBend_ = time;
}

Vec2 Trajectory::offsetByLegs(double time, Vec2 travel) const {
  Vec2 left;
  for (const Leg& leg : legs_) {
    left += leftOf(leg, time);
    travel -= leg.shift;
  }
  return -(left + leftOf({lastBend_, 1, travel}, time));
}

double Trajectory::detour(Vec2 travel) const {
  double furthest = 0;
  for (const Leg& leg : legs_) {
    for (const double time : {leg.start, leg.end})
      furthest = std::max(furthest, length(offsetByLegs(time, travel) - travel * (time - 1)));
  }
  return furthest;
}

}  // namespace orrery
