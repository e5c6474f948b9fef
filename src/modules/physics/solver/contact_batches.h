#pragma once

// Solves the contacts of a large island four at a time, with SIMD. The equations are those of Box2D's contact
// solver. Only the order differs, since the four contacts of a batch must not share a dynamic body.

#include <array>
#include <span>
#include <vector>

#include "core/base/simd.h"
#include "modules/physics/solver/stacks.h"

namespace orrery {

/// Contacts with the same number of points. If there are too few, the first fills the lanes that are left:
/// its copies reach the same result.
using ContactBatch = std::array<b2ContactVelocityConstraint*, simd::lanes>;

/// Below this, batches are too empty to pay for themselves.
inline constexpr int fewestBatchedContacts = 64;

/// The contact solver has its constraints ready.
std::vector<ContactBatch> batchContacts(const b2ContactSolver& contacts, size_t bodyCount);

/// As `solveVelocities` in substeps.h, for an island with no joints.
void solveBatchedVelocities(std::span<const ContactBatch> batches, b2ContactSolver& contacts,
                            std::span<const Support> stacks);

/// Pushes overlapping bodies apart. Gives whether no overlap that matters is left.
bool solveBatchedPositions(std::span<const ContactBatch> batches, b2ContactSolver& contacts,
                           size_t bodyCount);

}  // namespace orrery
