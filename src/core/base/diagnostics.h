#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace orrery {

/// Every code that the core reports, and what it means. Programs match on the upper-case names, so they never
/// change.
// clang-format off
#define ORRERY_CODES(X) \
  X(syntax, "SYNTAX_ERROR", "A file is not well-formed JSON or XML.") \
  X(invalidValue, "INVALID_VALUE", \
    "A value has the wrong type, is out of range or not finite, or is for a read-only field.") \
  X(invalidOperation, "INVALID_OPERATION", \
    "The call is not possible now, such as removing a component that another needs.") \
  X(limitExceeded, "LIMIT_EXCEEDED", "A stated limit on size, count or nesting was passed.") \
  X(unsupported, "UNSUPPORTED", \
    "The file or the environment needs something that the engine does not have.") \
  X(unknownKey, "UNKNOWN_KEY", "Options or data have a key that would be ignored.") \
  X(unknownField, "UNKNOWN_FIELD", "The component has no such field.") \
  X(unknownComponent, "UNKNOWN_COMPONENT", "No component has that name.") \
  X(unknownDefinition, "UNKNOWN_DEFINITION", "No definition has that name.") \
  X(unknownName, "UNKNOWN_NAME", \
    "No scene, layer, screen, action, key, frame or loaded asset has that name.") \
  X(duplicateName, "DUPLICATE_NAME", "The name is taken, or a key is given twice.") \
  X(duplicateComponent, "DUPLICATE_COMPONENT", "The entity has that component already.") \
  X(missingComponent, "MISSING_COMPONENT", "A property is for a component that the entity lacks.") \
  X(missingModule, "MISSING_MODULE", "The game uses a module that its `modules` option does not list.") \
  X(cycle, "CYCLE", "Entities, systems, definitions or files would contain or need themselves.") \
  X(destroyed, "DESTROYED", "The entity or other object has been destroyed, or the component removed.") \
  X(invalidComponent, "INVALID_COMPONENT", "A component's spec is wrong.") \
  X(invalidDefinition, "INVALID_DEFINITION", "A definition has the wrong shape.") \
  X(invalidMap, "INVALID_MAP", "A map, tileset or template breaks Tiled's format.") \
  X(invalidAtlas, "INVALID_ATLAS", "An atlas breaks its format.") \
  X(invalidScene, "INVALID_SCENE", "A scene file breaks its format.")
// clang-format on

enum class Code : uint8_t {
#define ORRERY_ENUMERATOR(name, text, doc) name,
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

  /// "file:line:column: text", without the parts that are not known.
  [[nodiscard]] std::string message() const;
};

}  // namespace orrery
