#pragma once

#include "core/schema/value.h"

namespace orrery {

/// Reads BMFont's text format as `parseXml` would its XML: each line is a member, named by its first word,
/// that holds its `key=value` pairs as strings.
Result<Value> parseFontText(std::string_view text, std::string_view file);

}  // namespace orrery
