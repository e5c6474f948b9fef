#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/geometry.h"

class b2Body;
class b2ContactSolver;
struct b2ContactVelocityConstraint;

namespace orrery {

/// The face by which one body holds up another.
struct Support {
  /// One contact, or several in a line, as across the seams of a floor. Those that are left over are none.
  std::array<b2ContactVelocityConstraint*, 4> contacts{};
  /// Their places in the island.
  int32_t upper = 0;
  int32_t lower = 0;
  /// The same for all the supports of a stack.
  int32_t stack = 0;
};

/// The stacks of an island that are too tall for Box2D's iterations. Each is a tree, and lies together in the
/// list, with each body's support after those of what it carries. The contact solver has its constraints
/// ready.
std::vector<Support> findTallStacks(std::span<b2Body* const> bodies, const b2ContactSolver& contacts,
                                    Vec2 gravity);

/// Whether an island with such stacks is a small one at rest, in which some body lies on several others, as
/// bricks do. That is no tree, and needs all its contacts solved at once.
bool isBonded(std::span<b2Body* const> bodies, const b2ContactSolver& contacts,
              std::span<const Support> supports);

/// Gives the supports of those stacks the impulses that iterating without end would.
void solveStacks(std::span<const Support> supports, b2ContactSolver& contacts);

/// Lifts what has sunk into its support, with all that it carries. Call it once the bodies have moved. Box2D
/// would lift one corner at a time, which takes a tall stack seconds and leaves it leaning.
void liftStacks(std::span<const Support> supports, b2ContactSolver& contacts);

}  // namespace orrery
