#include <algorithm>
#include <bit>

#include "core/schema/field_values.h"

namespace orrery {
namespace {

void findPictures(const Value& value, std::string_view key, bool isPath, std::vector<const Value*>& found) {
  if (isPath && value.isString()) found.push_back(&value);
  for (const Value& item : value.items()) findPictures(item, key, isPath, found);
  for (const Member& member : value.members()) findPictures(member.value, key, member.key == key, found);
}

}  // namespace

std::vector<const Value*> nestedPictures(const Field& field, const Value& value) {
  std::vector<const Value*> found;
  if (field.pictureKey != nullptr) findPictures(value, field.pictureKey, false, found);
  return found;
}

std::vector<Value*> nestedPictures(const Field& field, Value& value) {
  const auto found = nestedPictures(field, std::as_const(value));
  std::vector<Value*> writable(found.size());
  std::ranges::transform(found, writable.begin(), [](const Value* path) { return const_cast<Value*>(path); });
  return writable;
}

void storeField(const Field& field, void* component, const Value& value, AssetPaths& paths,
                const Place& place) {
  if (field.type == FieldType::asset) paths.mention(value.string(), place);
  if (field.isPicture) paths.pictures.insert(paths.intern(value.string()));
  if (field.elementType == FieldType::asset) {
    for (const Value& item : value.items()) paths.mention(item.string(), place);
  }
  for (const Value* path : nestedPictures(field, value)) {
    paths.mention(path->string(), {place.file, path->position});
    paths.pictures.insert(paths.intern(path->string()));
  }
  switch (field.type) {
    case FieldType::number:
    case FieldType::angle:
    case FieldType::duration: field.in<double>(component) = value.number(); break;
    case FieldType::integer: field.in<int32_t>(component) = static_cast<int32_t>(value.number()); break;
    case FieldType::boolean: field.in<bool>(component) = value.boolean(); break;
    case FieldType::string: field.in<std::string>(component) = value.string(); break;
    case FieldType::enumeration: {
      const auto options = split(field.options, "\n");
      field.in<uint8_t>(component) =
          static_cast<uint8_t>(std::ranges::find(options, value.string()) - options.begin());
      break;
    }
    case FieldType::vector2: field.in<Vec2>(component) = value.vector(); break;
    case FieldType::color:
      field.in<Color>(component) = parseColor(value.string()).value_or(transparent);
      break;
    case FieldType::entity: field.in<Id>(component) = value.referenced(); break;
    case FieldType::asset: field.in<AssetId>(component) = paths.intern(value.string()); break;
    case FieldType::list:
    case FieldType::json: field.in<Value>(component) = value; break;
  }
}

Value loadField(const Field& field, const void* component, const AssetPaths& paths) {
  switch (field.type) {
    case FieldType::number:
    case FieldType::angle:
    case FieldType::duration: return field.in<double>(component);
    case FieldType::integer: return field.in<int32_t>(component);
    case FieldType::boolean: return field.in<bool>(component);
    case FieldType::string: return field.in<std::string>(component);
    case FieldType::enumeration: return split(field.options, "\n")[field.in<uint8_t>(component)];
    case FieldType::vector2: return field.in<Vec2>(component);
    case FieldType::color: return formatColor(field.in<Color>(component));
    case FieldType::entity: return Value::reference(field.in<Id>(component));
    case FieldType::asset: return paths.path(field.in<AssetId>(component));
    case FieldType::list:
      // A C++ struct leaves an empty list as null.
      if (field.in<Value>(component).isNull()) return Value::array();
      break;
    case FieldType::json: break;
  }
  return field.in<Value>(component);
}

void hashField(const Field& field, const void* component, const AssetPaths& paths, Hasher& hasher) {
  // The common types skip the trip through a Value, which allocates.
  if (field.type == FieldType::number || field.type == FieldType::angle ||
      field.type == FieldType::duration) {
    hasher.addNumber(field.in<double>(component));
  } else if (field.type == FieldType::boolean) {
    hasher.addInteger(field.in<bool>(component) ? 1 : 0);
  } else if (field.type == FieldType::string) {
    hasher.addText(field.in<std::string>(component));
  } else if (field.type == FieldType::vector2) {
    hasher.addNumber(field.in<Vec2>(component).x);
    hasher.addNumber(field.in<Vec2>(component).y);
  } else if (field.type == FieldType::enumeration) {
    hasher.addInteger(field.in<uint8_t>(component));
  } else if (field.type == FieldType::color) {
    hasher.addInteger(std::bit_cast<uint32_t>(field.in<Color>(component)));
  } else if (field.type == FieldType::asset) {
    hasher.addText(paths.path(field.in<AssetId>(component)));
  } else if (field.type == FieldType::json) {
    field.in<Value>(component).hash(hasher);
  } else {
    loadField(field, component, paths).hash(hasher);
  }
}

}  // namespace orrery
