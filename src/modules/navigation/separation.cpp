#include "modules/navigation/separation.h"

#include "core/base/sorting.h"

namespace orrery {
namespace {

/// A walker looks at no more than this many in a square. Only a heap holds more.
constexpr uint32_t mostInSquare = 24;
/// Walkers feel each other a little before they touch, as a factor of their radii.
constexpr double personalSpace = 1.2;
/// The share of that distance by which a queue closes up, which still leaves a gap.
constexpr double restingOverlap = 0.1;
constexpr int32_t yieldingRounds = 3;

Vec2 atMost(Vec2 vector, double longest) {
  const double size = length(vector);
  return size > longest ? vector * (longest / size) : vector;
}

/// A direction in which two that are on one point can part, opposite for each.
Vec2 partingOf(uint32_t own, uint32_t other) {
  const uint64_t bits = scramble((uint64_t{std::min(own, other)} << 32) + std::max(own, other));
  const Vec2 way{static_cast<double>(bits & 255) - 127.5, static_cast<double>((bits >> 8) & 255) - 127.5};
  return way / (own < other ? length(way) : -length(way));
}

}  // namespace

CellBox Separation::squaresOf(Vec2 centre, double radius) const {
  const auto square = [&](double at) {
    return static_cast<int32_t>(std::floor(std::clamp(at * squaresPerPixel_, -1e9, 1e9)));
  };
  return {square(centre.x - radius), square(centre.y - radius), square(centre.x + radius) + 1,
          square(centre.y + radius) + 1};
}

size_t Separation::bucketOf(Cell square) const {
  const uint32_t mixed =
      static_cast<uint32_t>(square.x) * 0x9E3779B1U + static_cast<uint32_t>(square.y) * 0x85EBCA77U;
  return (mixed ^ (mixed >> 15)) & (starts_.size() - 2);
}

void Separation::sortIntoSquares(std::span<const Agent> agents) {
  double sum = 0;
  double largest = 0;
  for (const Agent& agent : agents) {
    sum += agent.radius;
    largest = std::max(largest, agent.radius);
  }
  squaresPerPixel_ = 1 / std::max({4 * sum / static_cast<double>(agents.size()), largest / 8, 1e-3});
  const auto forEachEntry = [&](auto visit) {
    for (uint32_t index = 0; index < agents.size(); ++index) {
      const Agent& agent = agents[index];
      if (!agent.keepsApart) continue;
      const double radius = agent.radius * personalSpace;
      const CellBox box = squaresOf(agent.centre, radius);
      for (int32_t y = box.top; y < box.bottom; ++y) {
        for (int32_t x = box.left; x < box.right; ++x)
          visit(starts_[bucketOf({x, y})], Entry{agent.centre, radius, {x, y}, index});
      }
    }
  };
  starts_.assign(std::bit_ceil(4 * agents.size()) + 1, 0);
  forEachEntry([](uint32_t& count, const Entry& /*entry*/) { ++count; });
  for (size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  entries_.resize(starts_.back());
  forEachEntry([&](uint32_t& end, const Entry& entry) { entries_[--end] = entry; });
}

void Separation::findNeighbours(std::span<const Agent> agents, uint32_t index) {
  const Agent& agent = agents[index];
  const double radius = agent.radius * personalSpace;
  const CellBox box = squaresOf(agent.centre, radius);
  const auto meet = [&](const Entry& entry) {
    Vec2 apart = agent.centre - entry.centre;
    const double reach = radius + entry.radius;
    if (std::abs(apart.x) >= reach || std::abs(apart.y) >= reach || entry.agent == index) return;
    // Two may share several squares, and meet only in the first.
    const CellBox theirs = squaresOf(entry.centre, entry.radius);
    if (entry.square != Cell{std::max(box.left, theirs.left), std::max(box.top, theirs.top)}) return;
    const Agent& other = agents[entry.agent];
    // Boxes meet side to side.
    if (!agent.isRound && !other.isRound) (std::abs(apart.x) > std::abs(apart.y) ? apart.y : apart.x) = 0;
    const double distance = length(apart);
    if (distance >= reach || other.scene != agent.scene) return;
    const bool isFellow =
        agent.hasGoal() && other.target == agent.target && other.destination == agent.destination;
    const bool isAhead = other.wayLeft != agent.wayLeft ? other.wayLeft < agent.wayLeft : entry.agent < index;
    neighbours_.push_back({&other, distance > 1e-9 ? apart / distance : partingOf(index, entry.agent), reach,
                           reach - distance, isFellow, isAhead});
  };

  neighbours_.clear();
  for (int32_t y = box.top; y < box.bottom; ++y) {
    for (int32_t x = box.left; x < box.right; ++x) {
      const size_t bucket = bucketOf({x, y});
      const uint32_t count = starts_[bucket + 1] - starts_[bucket];
      // In a heap each looks at different ones.
      const uint32_t first =
          starts_[bucket] + (count > mostInSquare ? index * 7 % (count - mostInSquare + 1) : 0);
      for (const Entry& entry : std::span(entries_).subspan(first, std::min(count, mostInSquare))) {
        if (entry.square == Cell{x, y}) meet(entry);
      }
    }
  }
}

bool Separation::hasJoinedCrowd(const Agent& agent) const {
  if (!agent.destination || agent.shortfall == never) return false;
  const auto crowd = crowds_.find({agent.destination->x, agent.destination->y});
  const double count = crowd != crowds_.end() ? crowd->second : 0;
  const bool isFirst = agent.shortfall < agent.radius;
  // The radius of a loose disc that holds them all.
  if (agent.shortfall > agent.radius * personalSpace * (1 + 1.4 * std::sqrt(count))) return false;
  return std::ranges::any_of(neighbours_, [&](const Neighbour& each) {
    return each.agent->reached == agent.destination || (isFirst && each.isFellow);
  });
}

void Separation::steer(Agent& agent, double dt) {
  const double stride = agent.speed * dt;
  Vec2 step = agent.wish;
  Vec2 fromFellows;
  Vec2 fromStrangers;
  double retreat = 0;
  agent.isQueuing = agent.course && agent.wayLeft > 2 && agent.course->isBesideWall();
  for (const auto& [other, away, reach, overlap, isFellow, isAhead] : neighbours_) {
    const double depth = overlap / reach;
    const double braking = std::max(-dot(step, away), 0.0) * std::min(5 * depth, 1.0);
    // It passes on the side that it is on, and on the right if they meet head on.
    const bool isOnLeft = cross(agent.wish, agent.centre - other->centre) < -1e-9;
    const Vec2 sidestep = Vec2{away.y, -away.x} * (isOnLeft ? -braking : braking);
    const Vec2 shove = away * std::min((isFellow ? 2 : 8) * stride * depth, overlap / 4);
    if (!isFellow) {
      step += sidestep;
      fromStrangers += shove;
      // One that stands steps off the other's line.
      if (agent.wish == Vec2{} && dot(other->wish, away) > 0) {
        const double side = cross(other->wish, agent.centre - other->centre) < 0 ? -1 : 1;
        fromStrangers += Vec2{-other->wish.y, other->wish.x} * (side * std::min(5 * depth, 1.0));
      }
    } else if (!isAhead) {
      // The press from behind spreads a crowd round its goal.
      if (!agent.isQueuing) fromFellows += shove / 2;
    } else if (other->isQueuing) {
      agent.isQueuing = true;
      // Pinned between the other and a wall, it can only make way by going back.
      if (dot(other->step, away) > 0) retreat = std::max(retreat, (depth - restingOverlap) * 25);
    } else {
      step += away * braking + (agent.isRound ? Vec2{} : sidestep);
      fromFellows += shove;
    }
  }
  step -= agent.wish * std::min(retreat, 1.5);
  // Strangers cannot stop it, so two can squeeze past each other in a corridor.
  step += fromFellows + atMost(fromStrangers, agent.wish == Vec2{} ? stride : length(agent.wish) * 0.6);

  // Those ahead in a queue have chosen their steps, and it keeps out of their way. So the first is never held
  // up, and a crowd cannot wedge itself in a door.
  for (int32_t round = 0; agent.isQueuing && round < yieldingRounds; ++round) {
    for (const auto& [other, away, reach, overlap, isFellow, isAhead] : neighbours_) {
      if (!isFellow || !isAhead || !other->isQueuing) continue;
      const double least = dot(other->step, away) + (overlap - reach * restingOverlap) / 2;
      step += away * std::max(std::min(least, stride) - dot(step, away), 0.0);
    }
  }
  step = atMost(step, stride);
  // Pushes fade as they part, and would never quite end.
  if (agent.wish == Vec2{} && length(step) < stride / 50) step = {};
  agent.step = step;
}

void Separation::apply(std::span<Agent> agents, double dt) {
  sortIntoSquares(agents);
  order_.clear();
  crowds_.clear();
  for (uint32_t index = 0; index < agents.size(); ++index) {
    order_.push_back(index);
    if (const auto& reached = agents[index].reached) ++crowds_[{reached->x, reached->y}];
  }
  sortBy(order_, [&](uint32_t index) { return std::bit_cast<uint64_t>(std::abs(agents[index].wayLeft)); });
  for (const uint32_t index : order_) {
    Agent& agent = agents[index];
    agent.step = agent.wish;
    if (agent.keepsApart) {
      findNeighbours(agents, index);
      agent.isAtGoal |= hasJoinedCrowd(agent);
      steer(agent, dt);
    }
    if (agent.isAtGoal && agent.destination) agent.step = {};
    if (agent.course) agent.step = agent.course->slide(agent.step, agent.wish);
  }
}

}  // namespace orrery
