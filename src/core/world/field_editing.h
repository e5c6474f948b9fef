#pragma once

#include "core/world/world.h"

namespace orrery {

/// Changes one part of a `json` field, or of a `json` item of a list, or else nothing. `edit` is one of
///
///     [path, key, value]             sets a member of an object
///     [path, key]                    deletes one
///     [path, start, count, items]    replaces items of an array
///
/// where `path` lists the keys and indexes that lead to that object or array.
Status editField(World& world, Row& row, std::string_view name, Value edit);

}  // namespace orrery
