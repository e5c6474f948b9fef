#include "core/world/blueprint.h"

#include <algorithm>

namespace orrery {
namespace {

/// `pending` holds the types whose needs are being gathered: components may need each other.
Status gather(Blueprint& blueprint, const ComponentType& type, const Schema& schema,
              std::vector<const ComponentType*>& pending) {
  if (blueprint.find(type) != nullptr || std::ranges::find(pending, &type) != pending.end()) return {};
  pending.push_back(&type);
  for (const std::string_view name : type.needs) {
    ORRERY_ASSIGN(const ComponentType* needed, schema.needed(type, name));
    ORRERY_TRY(gather(blueprint, *needed, schema, pending));
  }
  blueprint.components.emplace_back(type);
  return {};
}

}  // namespace

Record* Blueprint::find(const ComponentType& type) {
  for (Record& record : components) {
    if (&record.type() == &type) return &record;
  }
  return nullptr;
}

Result<Record*> Blueprint::include(const ComponentType& type, const Schema& schema) {
  std::vector<const ComponentType*> pending;
  ORRERY_TRY(gather(*this, type, schema, pending));
  return find(type);
}

void Blueprint::applyTo(World& world, Node& node) const {
  if (origin != nullptr) node.origin = origin;
  for (const Record& record : components) {
    if (World::row(node, record.type()) == nullptr) world.add(node, record.type(), record.data());
  }
}

Status addComponent(World& world, Node& node, const ComponentType& type, const Value& values) {
  if (World::row(node, type) != nullptr) {
    return fail(Code::duplicateComponent, "There is a ", type.name, " on ", world.label(node),
                " already. Change it through get(", inQuotes(type.name), ").");
  }
  Blueprint blueprint;
  ORRERY_ASSIGN(Record * record, blueprint.include(type, world.schema));
  ORRERY_TRY(record->setAll(values, {}, world.schema.assetPaths));
  ORRERY_TRY(record->validate());
  blueprint.applyTo(world, node);
  return {};
}

Status removeComponent(World& world, Node& node, const ComponentType& type) {
  Row* row = World::row(node, type);
  if (row == nullptr) return {};
  for (const Row* other = node.firstRow; other != nullptr; other = other->next) {
    if (other == row || other->is(Row::removed)) continue;
    const ComponentType& user = world.pool(other->type).type();
    if (std::ranges::find(user.needs, type.name) == user.needs.end()) continue;
    return fail(Code::invalidOperation, type.name, " cannot be removed from ", world.label(node),
                ", because its ", user.name, " needs it.");
  }
  world.remove(*row);
  return {};
}

Status setFields(World& world, Row& row, const Value& values) {
  Pool& pool = world.pool(row.type);
  const ComponentType& type = pool.type();
  std::vector<std::pair<const Field*, Value>> parsed;
  for (const auto& [name, value] : values.members()) {
    ORRERY_ASSIGN(const Field* field, type.writableField(name, {}));
    ORRERY_ASSIGN(Value canonical, parseField(*field, value, {.owner = type.name}));
    parsed.emplace_back(field, std::move(canonical));
  }
  // Other fields must be consistent too, but may be inconsistent for a moment while they are set one by one.
  for (const auto& [field, value] : parsed) {
    if (field->type != FieldType::json || type.validate == nullptr) continue;
    Record trial(type);
    field->in<Value>(trial.data()) = value;
    ORRERY_TRY(trial.validate());
  }
  for (const auto& [field, value] : parsed) storeField(*field, row.data(), value, world.schema.assetPaths);
  pool.mark(row);
  return {};
}

}  // namespace orrery
