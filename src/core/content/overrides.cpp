#include "core/content/overrides.h"

#include <set>

#include "core/content/rewriting.h"

namespace orrery {
namespace {

Place placeOf(const Value& value, const Overrides& overrides) {
  return {std::string(overrides.file), value.position};
}

std::string_view ownerOf(const Overrides& overrides) {
  return overrides.owner.empty() ? "The entity" : overrides.owner;
}

Status setProperty(Record& record, std::string_view name, Value value, const Overrides& overrides,
                   Schema& schema) {
  const Field* field = overrides.fillsVectors && value.isObject() ? record.type().findField(name) : nullptr;
  if (field != nullptr && field->type == FieldType::vector2) {
    const Vec2 held = loadField(*field, record.data(), schema.assetPaths).vector();
    if (value.find("x") == nullptr) value.append("x", held.x);
    if (value.find("y") == nullptr) value.append("y", held.y);
  }
  return record.set(name, value, {overrides.file, overrides.owner}, schema.assetPaths);
}

Status applyComponents(Blueprint& blueprint, const Overrides& overrides, Schema& schema) {
  const Value& components = *overrides.components;
  std::set<const ComponentType*> listed;
  const auto add = [&](std::string_view name, const Value& at, const Value& values) -> Status {
    ORRERY_ASSIGN(const ComponentType* type, schema.require(name, placeOf(at, overrides)));
    if (!listed.insert(type).second) {
      return failAt(placeOf(at, overrides), Code::duplicateComponent, ownerOf(overrides), " lists ", name,
                    " twice.");
    }
    auto record = blueprint.include(*type, schema);
    if (!record) {
      record.error().place = placeOf(at, overrides);
      return record.takeStatus();
    }
    ORRERY_ASSIGN(const Value* current, rewritten(*type, values, overrides.file, schema));
    return (*record)->setAll(*current, {overrides.file, overrides.owner}, schema.assetPaths);
  };
  const auto refuse = [&](const Value& value) {
    return failAt(placeOf(value, overrides), Code::invalidDefinition, ownerOf(overrides),
                  " must give its components as a list of names or as an object, not ", value.describe(),
                  ".");
  };

  if (!components.isNull() && !components.isArray() && !components.isObject()) return refuse(components);
  for (const auto& [name, values] : components.members()) ORRERY_TRY(add(name, values, values));
  for (const Value& item : components.items()) {
    if (!item.isString() && !item.isObject()) return refuse(item);
    if (item.isString()) ORRERY_TRY(add(item.string(), item, {}));
    for (const auto& [name, values] : item.members()) ORRERY_TRY(add(name, values, values));
  }
  return {};
}

Status applyBare(Blueprint& blueprint, const Overrides& overrides, Schema& schema) {
  for (Record& record : blueprint.components) {
    if (!rewritesValues(record.type())) continue;
    ORRERY_ASSIGN(const Value values,
                  valuesFromProperties(record.type(), *overrides.properties, overrides.file, schema));
    ORRERY_TRY(record.setAll(values, {overrides.file, overrides.owner}, schema.assetPaths));
  }
  for (const auto& [name, value] : overrides.properties->members()) {
    if (name.find('.') != std::string::npos) continue;
    for (Record& record : blueprint.components) {
      if (record.type().isBuiltIn || record.type().findField(name) == nullptr) continue;
      if (rewritesValues(record.type())) continue;
      ORRERY_TRY(setProperty(record, name, value, overrides, schema));
    }
  }
  return {};
}

/// With no blueprint the values are only checked.
Status applyQualified(Blueprint* blueprint, const Overrides& overrides, Schema& schema) {
  for (const auto& [key, value] : overrides.properties->members()) {
    const size_t dot = key.find('.');
    if (dot == std::string::npos) continue;
    const std::string_view name = std::string_view(key).substr(0, dot);
    // A map may have dots in names of its own.
    if (overrides.lenient && schema.find(name) == nullptr && schema.absent.find(name) == nullptr) continue;
    ORRERY_ASSIGN(const ComponentType* type, schema.require(name, placeOf(value, overrides)));
    Record* record = blueprint != nullptr ? blueprint->find(*type) : nullptr;
    if (record == nullptr && blueprint != nullptr && !overrides.lenient) {
      return failAt(placeOf(value, overrides), Code::missingComponent, ownerOf(overrides), " sets ",
                    inQuotes(key), ", but has no ", name, " component.");
    }
    // Its `beforeLoad` hook has already had the qualified properties along with the bare ones.
    if (rewritesValues(*type)) continue;
    Record unused = record == nullptr ? Record(*type) : Record();
    ORRERY_TRY(
        setProperty(record != nullptr ? *record : unused, key.substr(dot + 1), value, overrides, schema));
  }
  return {};
}

Status checkShape(const Overrides& overrides) {
  const Value& properties = *overrides.properties;
  if (properties.isNull() || properties.isObject()) return {};
  return failAt(placeOf(properties, overrides), Code::invalidDefinition, ownerOf(overrides),
                " must give its properties as an object, not ", properties.describe(), ".");
}

}  // namespace

Status applyOverrides(Blueprint& blueprint, const Overrides& overrides, Schema& schema) {
  if (overrides.components != nullptr) ORRERY_TRY(applyComponents(blueprint, overrides, schema));
  if (overrides.properties == nullptr) return {};
  ORRERY_TRY(checkShape(overrides));
  ORRERY_TRY(applyBare(blueprint, overrides, schema));
  return applyQualified(&blueprint, overrides, schema);
}

Status validateAll(const Blueprint& blueprint, const Place& place, std::string_view owner) {
  for (const Record& record : blueprint.components) {
    Status status = record.validate();
    if (status) continue;
    status.error().place = place;
    if (!owner.empty()) status.error().text.insert(0, concat(owner, ": "));
    return status;
  }
  return {};
}

Status checkQualified(const Overrides& overrides, Schema& schema) {
  ORRERY_TRY(checkShape(overrides));
  return applyQualified(nullptr, overrides, schema);
}

}  // namespace orrery
