#pragma once

#include <string_view>

#include "core/base/hasher.h"
#include "core/base/result.h"
#include "core/schema/asset_paths.h"
#include "core/schema/field.h"
#include "core/schema/value.h"

namespace orrery {

/// Where a value came from: for messages, and for the paths in it.
struct ValueSource {
  /// Empty for a value from code, whose paths are relative to the game's assets.
  std::string_view file{};
  /// What holds the field, such as `Fuse` or `"Mine": Fuse`.
  std::string_view owner{};
};

/// A suffix that a file may write after a number, and the fraction of a radian or a second that it is worth.
struct Unit {
  FieldType type;
  std::string_view suffix;
  double numerator;
  double denominator;
};
std::span<const Unit> units();

/// Checks a value against a field, and gives it in canonical form: "90deg" in radians, {x, y} as [x, y], a
/// colour as "#rrggbb", a path resolved. Numbers and booleans may be written as strings, since the type
/// settles the meaning. JSON data stays as it was written.
Result<Value> parseField(const Field& field, const Value& value, const ValueSource& source);

/// The value must be canonical. Assets in it count as mentioned at `place`.
void storeField(const Field& field, void* component, const Value& value, AssetPaths& paths,
                const Place& place = {});

/// Gives the canonical form.
Value loadField(const Field& field, const void* component, const AssetPaths& paths);

/// The paths in the value of a field that has a `pictureKey`.
std::vector<const Value*> nestedPictures(const Field& field, const Value& value);
std::vector<Value*> nestedPictures(const Field& field, Value& value);

void hashField(const Field& field, const void* component, const AssetPaths& paths, Hasher& hasher);

}  // namespace orrery
