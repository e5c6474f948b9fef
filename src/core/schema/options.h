#pragma once

#include <span>

#include "core/schema/field_values.h"

namespace orrery {

/// An object of options that a method takes. Its checks and its TypeScript interface both come from this.
struct OptionsType {
  std::string_view name;
  std::string_view doc;
  std::span<const Field> fields;
  /// Keys that are passed over, separated by blanks.
  std::string_view ignored{};
};

/// The given options in canonical form. Null gives none; an unknown key is a failure that offers the nearest.
/// `subject` names them in messages, as in "play's options".
Result<Value> parseOptions(const OptionsType& type, const Value& given, std::string_view subject);

/// A field's name, type and limits, as data for JavaScript and for tools.
Value reflectField(const Field& field);

}  // namespace orrery
