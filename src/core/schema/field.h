#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>

#include "core/base/color.h"
#include "core/base/geometry.h"
#include "core/base/ids.h"
#include "core/schema/value.h"

namespace orrery {

/// The closed set of field types, each with the C++ type that stores it.
enum class FieldType : uint8_t {
  number,       // double
  integer,      // int32_t
  boolean,      // bool
  string,       // std::string
  enumeration,  // an enum over uint8_t
  vector2,      // Vec2
  color,        // Color
  angle,        // double, radians
  duration,     // double, seconds
  entity,       // Id
  asset,        // AssetId
  list,         // Value: an array of its element type's canonical values
  json,         // Value
};

/// As authors write them, in the order of FieldType.
inline constexpr std::array<std::string_view, 13> fieldTypeNames{
    "number", "integer",  "boolean", "string", "enum", "vector2", "color",
    "angle",  "duration", "entity",  "asset",  "list", "json"};

/// How many values of its type a key of an OptionsType holds.
enum class Arity : uint8_t {
  one,
  range,    // one, or [low, high]
  several,  // one, or a list that is not empty
  byName,   // an object whose keys are the author's
};

struct OptionsType;
struct ValueSource;

/// Describes one field of a component, or one key of an OptionsType. The texts are borrowed: from literals,
/// or from the ComponentType.
struct Field {
  std::string_view name{};
  std::string_view doc{};
  FieldType type = FieldType::number;
  /// The type of a list's elements, which the range and the options then describe.
  FieldType elementType = FieldType::json;
  /// An enum's names, one to a line, in the order of their values.
  std::string_view options{};
  /// Bounds a number, or each axis of a vector.
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  /// Only the engine writes it. It is hashed and saved, but is no part of a definition.
  bool isReadOnly = false;
  /// Zero on an axis of this vector stands for a value that the component's `automaticValue` works out.
  bool isAutomatic = false;
  /// This asset is drawn, so a file that is no image or atlas is a mistake.
  bool isPicture = false;
  /// A tween may move this JSON data while it is a number.
  bool isMovable = false;
  /// Checks what its type and limits cannot.
  Status (*check)(const Value& value, const ValueSource& source) = nullptr;
  /// Members of this name, at any depth of JSON data, hold the path of a picture or a list of such paths.
  const char* pictureKey = nullptr;
  /// The type that this asset is loaded as, where its extension may not tell.
  const char* assetType = nullptr;
  /// Its type in TypeScript, for JSON data that has a shape.
  const char* declaredType = nullptr;
  uint32_t offset = 0;
  /// Finds the member in a C++ struct; used once, to work out `offset`.
  void* (*locate)(void* component) = nullptr;
  /// What its JSON data, or each item of that, must follow.
  const OptionsType* grammar = nullptr;
  Arity arity = Arity::one;

  // The rest is only for a key of an OptionsType.

  /// It must be given, unless one of its rivals is.
  bool isRequired = false;
  /// A name may stand for the number, and the reader looks it up.
  bool takesNames = false;
  /// Bound the length of a list, unless both are 0.
  uint8_t minItems = 0;
  uint8_t maxItems = 0;
  /// Keys that it cannot be given along with, separated by blanks.
  const char* rivals = "";
  /// A word that stands for no limit.
  const char* endless = nullptr;
  /// The key of another list. This one is empty, or has an item for each of that one's.
  const char* pairedWith = nullptr;
  /// As JSON: what the editor adds it with.
  const char* example = nullptr;

  template <class T>
  [[nodiscard]] constexpr Field with(T Field::* member, T value) const {
    Field changed = *this;
    changed.*member = value;
    return changed;
  }
  [[nodiscard]] constexpr Field angle() const { return with(&Field::type, FieldType::angle); }
  [[nodiscard]] constexpr Field duration() const {
    return with(&Field::type, FieldType::duration).atLeast(0);
  }
  [[nodiscard]] constexpr Field listOf(FieldType element) const {
    return with(&Field::type, FieldType::list).with(&Field::elementType, element);
  }
  [[nodiscard]] constexpr Field oneOf(std::string_view names) const { return with(&Field::options, names); }
  [[nodiscard]] constexpr Field atLeast(double lowest) const { return with(&Field::min, lowest); }
  [[nodiscard]] constexpr Field range(double lowest, double highest) const {
    return atLeast(lowest).with(&Field::max, highest);
  }
  [[nodiscard]] constexpr Field readOnly() const { return with(&Field::isReadOnly, true); }
  [[nodiscard]] constexpr Field picture() const { return with(&Field::isPicture, true); }
  [[nodiscard]] constexpr Field movable() const { return with(&Field::isMovable, true); }
  [[nodiscard]] constexpr Field automatic() const { return with(&Field::isAutomatic, true); }
  [[nodiscard]] constexpr Field checkedBy(decltype(check) by) const { return with(&Field::check, by); }
  [[nodiscard]] constexpr Field picturesAt(const char* key) const { return with(&Field::pictureKey, key); }
  [[nodiscard]] constexpr Field loadedAs(const char* name) const { return with(&Field::assetType, name); }
  [[nodiscard]] constexpr Field declaredAs(const char* name) const {
    return with(&Field::declaredType, name);
  }
  [[nodiscard]] constexpr Field follows(const OptionsType& type) const {
    return with(&Field::grammar, &type);
  }
  [[nodiscard]] constexpr Field orRange() const { return with(&Field::arity, Arity::range); }
  [[nodiscard]] constexpr Field orSeveral() const { return with(&Field::arity, Arity::several); }
  [[nodiscard]] constexpr Field byName() const { return with(&Field::arity, Arity::byName); }
  [[nodiscard]] constexpr Field orName() const { return with(&Field::takesNames, true); }
  [[nodiscard]] constexpr Field orEndless(const char* word) const { return with(&Field::endless, word); }
  [[nodiscard]] constexpr Field unless(const char* keys) const { return with(&Field::rivals, keys); }
  [[nodiscard]] constexpr Field oneForEach(const char* key) const { return with(&Field::pairedWith, key); }
  [[nodiscard]] constexpr Field items(uint8_t least, uint8_t most) const {
    return with(&Field::minItems, least).with(&Field::maxItems, most);
  }

  template <class T>
  [[nodiscard]] T& in(void* component) const {
    return *reinterpret_cast<T*>(static_cast<std::byte*>(component) + offset);
  }
  template <class T>
  [[nodiscard]] const T& in(const void* component) const {
    return *reinterpret_cast<const T*>(static_cast<const std::byte*>(component) + offset);
  }
};

template <class T>
consteval FieldType fieldTypeOf() {
  if (std::is_same_v<T, double>) return FieldType::number;
  if (std::is_same_v<T, int32_t>) return FieldType::integer;
  if (std::is_same_v<T, bool>) return FieldType::boolean;
  if (std::is_same_v<T, std::string>) return FieldType::string;
  if (std::is_same_v<T, Vec2>) return FieldType::vector2;
  if (std::is_same_v<T, Color>) return FieldType::color;
  if (std::is_same_v<T, Id>) return FieldType::entity;
  if (std::is_same_v<T, AssetId>) return FieldType::asset;
  if (std::is_same_v<T, Value>) return FieldType::json;
  if (std::is_enum_v<T> && sizeof(T) == 1) return FieldType::enumeration;
  __builtin_unreachable();  // Stops the build: no field type is stored as T.
}

template <class Pointer>
struct MemberPointer;
template <class Component, class T>
struct MemberPointer<T Component::*> {
  using Owner = Component;
  using Type = T;
};

/// Describes a member of a C++ component: `field<&Motion::velocity>("velocity", "Pixels per second.")`.
template <auto member>
constexpr Field field(std::string_view name, std::string_view doc) {
  using Pointer = MemberPointer<decltype(member)>;
  return {.name = name,
          .doc = doc,
          .type = fieldTypeOf<typename Pointer::Type>(),
          .locate = [](void* component) -> void* {
            return &(static_cast<typename Pointer::Owner*>(component)->*member);
          }};
}

template <class... Fields>
constexpr std::array<Field, sizeof...(Fields)> fields(Fields... all) {
  return {all...};
}

}  // namespace orrery
