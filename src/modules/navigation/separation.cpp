#include "modules/navigation/separation.h"

namespace orrery {
namespace {

/// A walker looks at no more than this many in a square. Only a heap holds more.
constexpr uint32_t mostInSquare = 24;
/// Walkers feel each other a little before they touch, as a factor of their radii.
constexpr double personalSpace = 1.2;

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
  const uint32_t mixed = static_cast<uint32_t>(square.x) * 0x9E3779B1U + static_cast<uint32_t>(square.y) * 0x85EBCA77U;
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

void Separation::steer(std::span<Agent> agents, uint32_t index, double dt) const {
  Agent& agent = agents[index];
  const double stride = agent.speed * dt;
  const double radius = agent.radius * personalSpace;
  Vec2 wish = agent.wish;
  Vec2 push;
  Vec2 pushOfStrangers;
  const auto meet = [&](const Entry& entry, Vec2 apart, double reach) {
    const Agent& other = agents[entry.agent];
    const double distance = length(apart);
    const Vec2 away = distance > 1e-9 ? apart / distance : partingOf(index, entry.agent);
    const double depth = 1 - distance / reach;
    const Vec2 shove = away * std::min(2 * depth * stride, (reach - distance) / 4);
    const double approach = -dot(wish, away);
    const double firmness = std::min(5 * depth, 1.0);
    if (agent.destination && other.reached == agent.destination && !agent.isBlocked &&
        (!agent.course || agent.course->sees(other.centre))) {
      agent.isAtGoal |= approach > 0;
      push += shove;
    } else if (agent.hasGoal() && other.target == agent.target && other.destination == agent.destination) {
      agent.isAtGoal |= agent.destination && agent.isNearGoal && other.wayLeft >= agent.wayLeft;
      // Only the one behind gives way, so a queue cannot lock.
      const bool isBehind = other.wayLeft != agent.wayLeft ? other.wayLeft < agent.wayLeft : entry.agent < index;
      if (isBehind && approach > 0) wish += away * (approach * firmness);
      push += isBehind ? shove : shove / 2;
    } else {
      // They pass on the side that they are on, and on the right if they meet head on.
      const Vec2 side = Vec2{away.y, -away.x} * (cross(agent.wish, away) < -1e-9 ? -1 : 1);
      if (approach > 0) wish += side * (approach * firmness);
      pushOfStrangers += shove;
    }
  };

  const CellBox box = squaresOf(agent.centre, radius);
  for (int32_t y = box.top; y < box.bottom; ++y) {
    for (int32_t x = box.left; x < box.right; ++x) {
      const size_t bucket = bucketOf({x, y});
      const uint32_t count = starts_[bucket + 1] - starts_[bucket];
      // In a heap each looks at different ones.
      const uint32_t first = count > mostInSquare ? index * 7 % (count - mostInSquare + 1) : 0;
      for (const Entry& entry : std::span(entries_).subspan(starts_[bucket] + first, std::min(count, mostInSquare))) {
        const Vec2 apart = agent.centre - entry.centre;
        const double reach = radius + entry.radius;
        if (dot(apart, apart) >= reach * reach || entry.agent == index || entry.square != Cell{x, y}) continue;
        // Two may share several squares, and meet only in the first.
        const CellBox theirs = squaresOf(entry.centre, entry.radius);
        if (x != std::max(box.left, theirs.left) || y != std::max(box.top, theirs.top)) continue;
        if (agents[entry.agent].scene == agent.scene) meet(entry, apart, reach);
      }
    }
  }
  // Strangers cannot stop it, so two can squeeze past each other in a corridor.
  const double mostYielded = agent.wish == Vec2{} ? stride : length(agent.wish) * 0.6;
  agent.step = atMost(wish + push + atMost(pushOfStrangers, mostYielded), stride);
  // Pushes fade as they part, and would never quite end.
  if (agent.wish == Vec2{} && length(agent.step) < stride / 50) agent.step = {};
}

void Separation::apply(std::span<Agent> agents, double dt) {
  sortIntoSquares(agents);
  for (uint32_t index = 0; index < agents.size(); ++index) {
    agents[index].step = agents[index].wish;
    if (agents[index].keepsApart) steer(agents, index, dt);
  }
}

}  // namespace orrery
