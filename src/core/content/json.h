#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/schema/value.h"

namespace orrery {

/// Values are destroyed, hashed and written by recursion, so their depth is bounded.
inline constexpr size_t maxJsonDepth = 200;

/// A file's values take far more memory than its text, so their number is bounded too.
inline constexpr size_t maxValuesInFile = 2'000'000;

enum class JsonDialect : uint8_t {
  /// JSON, plus comments and trailing commas.
  plain,
  /// For files that people type: keys and names need no quotes either.
  relaxed,
  /// Written by the engine's JavaScript, so lines and columns would mean nothing to an author.
  generated,
  /// As `plain`, but a list of whole numbers under the key "data" comes as the text between its brackets. A
  /// Value for each cell of a large map would take ten times the memory.
  tiled,
};

/// The text is UTF-8, with or without a byte-order mark.
Result<Value> parseJson(std::string_view text, std::string_view file,
                        JsonDialect dialect = JsonDialect::plain);

/// Writes compact JSON on one line. Every number reads back exactly.
std::string writeJson(const Value& value);

}  // namespace orrery
