#include <algorithm>

#include "core/base/sorting.h"
#include "core/world/saved.h"
#include "core/world/systems.h"

namespace orrery {
namespace {

Value idsOf(std::span<const Pin> nodes) {
  Value ids = Value::array();
  for (const Pin& node : nodes) ids.push(static_cast<uint32_t>(node->id));
  return ids;
}

Status readEntities(World& world, const Value& ids, std::vector<Pin>& out) {
  for (const Value& id : ids.items()) {
    ORRERY_ASSIGN(Node * entity, nodeOrGhost(world, id));
    if (!entity->is(NodeKind::entity)) return damaged(id, "One of a system's entities");
    out.emplace_back(entity);
  }
  return {};
}

}  // namespace

Value Systems::save(const Node& node) const {
  System& system = *find(node);
  Value saved = Value::object();
  Value& parts = saved.append("parts", Value::array());
  for (const Pin& part : system.parts_) {
    if (part->alive()) parts.push(Value::reference(part->id));
  }
  if (system.query_) {
    Value& names = saved.append("query", Value::array());
    for (const ComponentType* type : system.query_->types) names.push(savedName(*type));
    saved.append("scene", Value::reference(system.query_->scene));
  }
  if (system.phase_ != Phase::update)
    saved.append("phase", split(phaseNames, "\n")[static_cast<size_t>(system.phase_)]);
  // The entities at its last update. The next `added` and `removed` are relative to these.
  std::vector<uint32_t> seen;
  for (const auto* list : {&system.entities_, &system.pending_}) {
    for (const Pin& entity : *list) {
      if ((system.stateOf(*entity) & System::wasMember) != 0)
        seen.push_back(static_cast<uint32_t>(entity->id));
    }
  }
  sortBy(seen, std::identity());
  seen.erase(std::ranges::unique(seen).begin(), seen.end());
  Value& seenIds = saved.append("seen", Value::array());
  for (const uint32_t id : seen) seenIds.push(id);
  saved.append("added", idsOf(system.added_));
  saved.append("removed", idsOf(system.removed_));
  return saved;
}

Status Systems::load(Node& node, const Value& saved) {
  std::optional<Query> query;
  if (saved["query"].isArray()) query.emplace().scene = savedId(saved["scene"]);
  for (const Value& name : saved["query"].items()) {
    ORRERY_ASSIGN(const ComponentType* type, savedType(world_, name.string()));
    query->types.push_back(type);
  }
  ORRERY_ASSIGN(const auto parts, readParts(saved["parts"], world_.nodes.nameOf(node)));
  ORRERY_ASSIGN(const Phase phase, readPhase(saved["phase"]));
  System& system = *systems_.emplace_back(std::make_unique<System>(node, query, phase));
  assignParts(system, parts);

  std::vector<Pin> seen;
  ORRERY_TRY(readEntities(world_, saved["seen"], seen));
  for (const Pin& entity : seen) {
    uint8_t& state = system.stateOf(*entity);
    if ((state & System::isPending) == 0) system.pending_.push_back(entity);
    state |= System::wasMember | System::isPending;
  }
  ORRERY_TRY(readEntities(world_, saved["added"], system.added_));
  return readEntities(world_, saved["removed"], system.removed_);
}

}  // namespace orrery
