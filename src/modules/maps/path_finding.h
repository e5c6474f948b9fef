#pragma once

#include "core/base/result.h"
#include "modules/maps/enclosures.h"

namespace orrery {

/// The cheapest way by A*, with both its ends; empty if there is none. Equal queries give equal paths,
/// whatever is `known`.
Result<std::vector<Cell>> findPath(const PathQuery& query, KnownEnclosures& known);

}  // namespace orrery
