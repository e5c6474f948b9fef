#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace orrery {

/// Every code that the core reports. Programs match on the upper-case names, so they never change;
/// docs/errors.md says what each means.
// clang-format off
#define ORRERY_CODES(X)                               \
  X(syntax, "SYNTAX_ERROR")                           \
  X(invalidValue, "INVALID_VALUE")                    \
  X(invalidOperation, "INVALID_OPERATION")            \
  X(limitExceeded, "LIMIT_EXCEEDED")                  \
  X(unsupported, "UNSUPPORTED")                       \
  X(unknownKey, "UNKNOWN_KEY")                        \
  X(unknownField, "UNKNOWN_FIELD")                    \
  X(unknownComponent, "UNKNOWN_COMPONENT")            \
  X(unknownDefinition, "UNKNOWN_DEFINITION")          \
  X(unknownName, "UNKNOWN_NAME")                      \
  X(duplicateName, "DUPLICATE_NAME")                  \
  X(duplicateComponent, "DUPLICATE_COMPONENT")        \
  X(missingComponent, "MISSING_COMPONENT")            \
  X(missingModule, "MISSING_MODULE")                  \
  X(cycle, "CYCLE")                                   \
  X(destroyed, "DESTROYED")                           \
  X(invalidComponent, "INVALID_COMPONENT")            \
  X(invalidDefinition, "INVALID_DEFINITION")          \
  X(invalidMap, "INVALID_MAP")                        \
  X(invalidAtlas, "INVALID_ATLAS")                    \
  X(invalidScene, "INVALID_SCENE")
// clang-format on

enum class Code : uint8_t {
#define ORRERY_ENUMERATOR(name, text) name,
  ORRERY_CODES(ORRERY_ENUMERATOR)
#undef ORRERY_ENUMERATOR
};

std::string_view codeName(Code code);

/// Counted from 1; 0 where the text is not known.
struct TextPosition {
  uint32_t line = 0;
  uint32_t column = 0;
};

/// Where something was written. The file is empty for values that came from code.
struct Place {
  std::string file{};
  TextPosition position{};
};

struct Diagnostic {
  Code code;
  Place place;
  /// What is wrong and what was expected, as whole sentences.
  std::string text;

  /// "file:line:column: text", less the parts that are not known.
  [[nodiscard]] std::string message() const;
};

}  // namespace orrery
