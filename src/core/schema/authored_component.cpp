// Lays out a component that an author defined at run time, so that it is stored like a C++ struct.

#include <algorithm>
#include <cstring>

#include "core/schema/schema.h"

namespace orrery {
namespace {

constexpr size_t maxComponentTypes = UINT16_MAX;
constexpr size_t maxOptions = 256;

bool holdsValue(const Field& field) { return field.type == FieldType::list || field.type == FieldType::json; }

uint32_t storageSize(const Field& field) {
  if (holdsValue(field)) return sizeof(Value);
  switch (field.type) {
    case FieldType::string: return sizeof(std::string);
    case FieldType::vector2: return sizeof(Vec2);
    case FieldType::boolean:
    case FieldType::enumeration: return 1;
    case FieldType::number:
    case FieldType::angle:
    case FieldType::duration: return sizeof(double);
    default: return sizeof(uint32_t);
  }
}

void copyFields(const ComponentType& type, void* to, const void* from) {
  std::memcpy(to, from, type.size);
  for (const Field& field : type.fields) {
    if (field.type == FieldType::string)
      new (&field.in<std::string>(to)) std::string(field.in<std::string>(from));
    if (holdsValue(field)) new (&field.in<Value>(to)) Value(field.in<Value>(from));
  }
}

void destroyFields(const ComponentType& type, void* component) {
  for (const Field& field : type.fields) {
    if (field.type == FieldType::string) std::destroy_at(&field.in<std::string>(component));
    if (holdsValue(field)) std::destroy_at(&field.in<Value>(component));
  }
}

void* allocateZeroed(const ComponentType& type) {
  void* data = std::memset(::operator new(type.size), 0, type.size);
  for (const Field& field : type.fields) {
    if (field.type == FieldType::string) new (&field.in<std::string>(data)) std::string();
    if (holdsValue(field)) new (&field.in<Value>(data)) Value();
  }
  return data;
}

/// Turns a bare default into {type, default}, and gives a type to {default} alone.
Result<Value> spelledOut(const Value& written, std::string_view subject) {
  const bool isBare = written.find("type") == nullptr && written.find("default") == nullptr;
  Value spec = isBare ? Value::object({{"default", written}}) : written;
  if (spec.find("type") != nullptr) return spec;
  const Value& initial = spec["default"];
  const auto pair = initial.items();
  const bool isVector = (pair.size() == 2 && pair[0].isNumber() && pair[1].isNumber()) ||
                        (initial.members().size() == 2 && initial["x"].isNumber() && initial["y"].isNumber());
  const char* type = nullptr;
  if (initial.isArray()) type = "list";
  if (initial.isNumber()) type = "number";
  if (initial.isBoolean()) type = "boolean";
  if (initial.isString()) type = spec.find("options") != nullptr ? "enum" : "string";
  if (isVector) type = "vector2";
  if (type == nullptr) {
    return fail(
        Code::invalidComponent, subject, " needs a type, since ", initial.describe(),
        " does not settle one. Write { type: 'entity' } or { type: 'json', default: … }, for example.");
  }
  spec.set("type", type);
  return spec;
}

Result<FieldType> typeNamed(const Value& name, std::string_view subject) {
  const auto found = std::ranges::find(fieldTypeNames, name.string());
  if (found != fieldTypeNames.end()) return static_cast<FieldType>(found - fieldTypeNames.begin());
  return fail(Code::invalidComponent, subject, " has the type ", name.describe(),
              ", which is not a field type.", suggestion(name.string(), fieldTypeNames));
}

/// Replaces the list of options in `spec` by one text, which the field can borrow.
Status joinOptions(Value& spec, std::string_view subject) {
  const auto options = (spec.find("values") != nullptr ? spec["values"] : spec["options"]).items();
  const auto isName = [](const Value& option) {
    return !option.string().empty() && option.string().find('\n') == std::string_view::npos;
  };
  if (options.empty() || options.size() > maxOptions || !std::ranges::all_of(options, isName)) {
    return fail(Code::invalidComponent, subject, " is an enum, so it needs options: a list of 1 to ",
                maxOptions, " names.");
  }
  std::string joined;
  for (const Value& option : options) joined.append(option.string()).append("\n");
  spec.set("options", std::move(joined));
  return {};
}

Result<Field> readField(Member& entry, std::string_view component) {
  const std::string subject = concat("The field ", component, ".", entry.key);
  Value& spec = entry.value;
  ORRERY_ASSIGN(spec, spelledOut(spec, subject));
  ORRERY_TRY(checkKeys(spec, "type default min max options values of doc", subject));

  Field field{.name = entry.key, .doc = spec["doc"].string()};
  ORRERY_ASSIGN(field.type, typeNamed(spec["type"], subject));
  if (const Value* element = spec.find("of")) {
    ORRERY_ASSIGN(field.elementType, typeNamed(*element, subject));
    if (field.type != FieldType::list || field.elementType == FieldType::list) {
      return fail(Code::invalidComponent, subject,
                  ": \"of\" gives the type of a list's elements, which are not lists.");
    }
  }
  if (field.type == FieldType::enumeration || field.elementType == FieldType::enumeration) {
    ORRERY_TRY(joinOptions(spec, subject));
    field.options = spec["options"].string();
  }
  for (const auto& [key, bound] : {std::pair{"min", &field.min}, std::pair{"max", &field.max}}) {
    if (spec.find(key) == nullptr) continue;
    const bool hasUnits = field.type == FieldType::angle || field.type == FieldType::duration;
    const Field limit{.name = key, .type = hasUnits ? field.type : FieldType::number};
    ORRERY_ASSIGN(const Value parsed, parseField(limit, spec[key], {.owner = subject}));
    *bound = parsed.number();
  }
  if (field.min > field.max) return fail(Code::invalidComponent, subject, " has a min above its max.");
  return field;
}

/// What a field holds when it names no default: zero, or the nearest value in its range.
Value implicitDefault(const Field& field, const void* zeroed, const AssetPaths& paths) {
  const double nearestZero = std::clamp(0.0, field.min, field.max);
  if (field.type == FieldType::vector2) return Vec2{nearestZero, nearestZero};
  if (field.type == FieldType::color) return "white";
  const Value zero = loadField(field, zeroed, paths);
  return zero.isNumber() ? Value(nearestZero) : zero;
}

Status layOut(ComponentType& type) {
  for (Member& part : type.spec.members()) {
    if (part.key != "fields") continue;
    for (Member& entry : part.value.members()) {
      ORRERY_ASSIGN(Field field, readField(entry, type.name));
      const uint32_t size = storageSize(field);
      const uint32_t alignment = size >= sizeof(double) ? sizeof(double) : size;
      field.offset = (type.size + alignment - 1) / alignment * alignment;
      type.size = field.offset + size;
      type.fields.push_back(field);
    }
  }
  return {};
}

}  // namespace

Result<ComponentType*> Schema::define(std::string_view name, Value spec, bool isInline) {
  if (name.empty() || (!isInline && name.find('.') != std::string_view::npos)) {
    return fail(Code::invalidComponent, "A component's name must be text without a dot, not ", inQuotes(name),
                ".");
  }
  if (const ComponentType* taken = find(name); !isInline && taken != nullptr && !taken->isBuiltIn) {
    return fail(Code::duplicateName, "The component ", inQuotes(name), " is defined already.");
  }
  if (types_.size() == maxComponentTypes) {
    return fail(Code::limitExceeded, "A game can define at most ", maxComponentTypes, " components.");
  }

  auto type = std::make_unique<ComponentType>();
  type->spec = std::move(spec);
  type->name = type->spec.set("name", name).string();
  type->doc = type->spec["doc"].string();
  type->copy = copyFields;
  type->destroy = destroyFields;
  for (const Value& need : type->spec["needs"].items()) type->needs.push_back(need.string());
  for (const Value& hook : type->spec["hooks"].items()) {
    const auto found = std::ranges::find(hookNames, hook.string());
    if (found != hookNames.end()) type->add(static_cast<Hook>(found - hookNames.begin()));
  }
  ORRERY_TRY(layOut(*type));

  Record& defaults = type->defaults;
  defaults.type_ = type.get();
  defaults.data_ = allocateZeroed(*type);
  for (const Field& field : type->fields) {
    const Value* given = type->spec["fields"][field.name].find("default");
    const Value initial = given != nullptr ? *given : implicitDefault(field, defaults.data(), assetPaths);
    ORRERY_TRY(defaults.set(field.name, initial, {}, assetPaths));
  }
  return &add(std::move(type), !isInline);
}

}  // namespace orrery
