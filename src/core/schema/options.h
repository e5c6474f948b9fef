#pragma once

#include <span>

#include "core/schema/field_values.h"

namespace orrery {

/// The grammar of an object: the options of a method, or what a JSON field holds. Its checks, its TypeScript
/// type, its JSON Schema and the editor's form all come from this.
struct OptionsType {
  /// In TypeScript; or, for a variant, the `type` that chooses it.
  std::string_view name;
  std::string_view doc{};
  std::span<const Field> fields{};
  /// Keys that are passed over, separated by blanks.
  std::string_view ignored{};
  /// In place of `fields`: the object's `type` chooses one of these. A bare name stands for {type: name}.
  std::span<const OptionsType> variants{};
  /// Without a `type` it is the first variant. A bare name then stands for nothing.
  bool isTypeOptional = false;
  /// A bare list or vector stands for an object with only this key, of the first variant if there are any.
  const char* bareKey = nullptr;
  /// What a value of another kind is told that it must be.
  const char* expected = nullptr;
  /// Checks what must hold between keys. It gets the canonical form, and says what the object must do.
  const char* (*findFault)(const Value& options) = nullptr;
};

/// A key of an OptionsType. `kind` has its type and limits, and `example` is JSON.
constexpr Field optionalKey(std::string_view name, Field kind, const char* example, std::string_view doc) {
  return kind.with(&Field::name, name).with(&Field::example, example).with(&Field::doc, doc);
}
constexpr Field requiredKey(std::string_view name, Field kind, const char* example, std::string_view doc) {
  return optionalKey(name, kind, example, doc).with(&Field::isRequired, true);
}

/// The given options in canonical form, at every depth: no shorthands and no nulls, a range as [low, high],
/// and `several` as a list. Null gives none; an unknown key is a failure that offers the nearest.
/// `subject` names them in messages, as in "play's options".
Result<Value> parseOptions(const OptionsType& type, const Value& given, std::string_view subject,
                           std::string_view file = {});

/// For a field that has a grammar.
Status checkGrammar(const Field& field, const Value& value, const ValueSource& source);

/// The place among the type's variants of the one that parsed options have.
size_t variantOf(const OptionsType& type, const Value& options);

/// A field's name, type and limits, as data for JavaScript and for tools.
Value reflectField(const Field& field);

}  // namespace orrery
