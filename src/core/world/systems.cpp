#include "core/world/systems.h"

#include <algorithm>
#include "core/base/sorting.h"

namespace orrery {
namespace {

Id ageOf(const Pin& entity) { return entity->id; }

}  // namespace

uint8_t& System::stateOf(const Node& node) {
  if (states_.size() <= node.slot) states_.resize(node.slot + 1);
  return states_[node.slot];
}

void System::reconsider(Node& entity) {
  const uint8_t known = entity.slot < states_.size() ? states_[entity.slot] : 0;
  const bool belongs = entity.alive() && ((known & isPart) != 0 || (query_ && query_->matches(entity)));
  if (belongs == ((known & isMember) != 0)) return;
  uint8_t& state = stateOf(entity);
  state ^= isMember;
  if (belongs) entities_.emplace_back(&entity);
  hasLeavers_ |= !belongs;
  if ((state & isPending) == 0) pending_.emplace_back(&entity);
  state |= isPending;
  ++revision;
}

void System::tidy() {
  // New entities are nearly always the youngest, and so already in order.
  const auto lastSorted =
      entities_.begin() + static_cast<std::ptrdiff_t>(std::max<size_t>(sortedCount_, 1) - 1);
  if (!std::ranges::is_sorted(lastSorted, entities_.end(), {}, ageOf)) sortBy(entities_, ageOf);
  sortedCount_ = entities_.size();
  if (!std::exchange(hasLeavers_, false)) return;
  std::erase_if(entities_, [&](const Pin& entity) { return (stateOf(*entity) & isMember) == 0; });
  sortedCount_ = entities_.size();
  // An entity that joined and left between two updates is never reported, so an inactive system need not keep
  // it.
  std::erase_if(pending_, [&](const Pin& entity) {
    uint8_t& state = stateOf(*entity);
    if ((state & (isMember | wasMember)) != 0) return false;
    state &= ~isPending;
    return true;
  });
}

void System::publish() {
  if (added_.empty() && removed_.empty() && pending_.empty()) return;
  added_.clear();
  removed_.clear();
  sortBy(pending_, ageOf);
  for (Pin& entity : pending_) {
    uint8_t& state = stateOf(*entity);
    const bool member = (state & isMember) != 0 && entity->alive();
    if (member != ((state & wasMember) != 0)) (member ? added_ : removed_).push_back(std::move(entity));
    state = (state & (isPart | isMember)) | (member ? wasMember : 0);
  }
  pending_.clear();
  ++revision;
}

Result<Node*> Systems::create(std::string_view name, const Value& options) {
  const std::string subject = concat("The system ", inQuotes(name));
  if (world_.findNamed(NodeKind::system, name) != nullptr)
    return fail(Code::duplicateName, subject, " exists already.");
  ORRERY_TRY(checkKeys(options, "parts query scene components active phase", subject));
  ORRERY_ASSIGN(const auto parts, readParts(options["parts"], name));
  ORRERY_ASSIGN(const auto query, readQuery(options));
  ORRERY_ASSIGN(const Blueprint components, readComponents(options["components"]));
  const Value active = options.find("active") != nullptr ? options["active"] : true;
  ORRERY_ASSIGN(const Value flag, parseField({.name = "active", .type = FieldType::boolean}, active, {}));
  ORRERY_ASSIGN(const Phase phase, readPhase(options["phase"]));
  ORRERY_TRY(world_.checkRoom(1));

  Node& node = world_.create(NodeKind::system, nullptr, name);
  world_.setActive(node, flag.boolean());
  components.applyTo(world_, node);
  System& system = *systems_.emplace_back(std::make_unique<System>(node, query, phase));
  assignParts(system, parts);
  std::vector<Node*> matches;
  if (query) query->collect(world_, true, matches);
  for (Node* entity : matches) system.reconsider(*entity);
  system.tidy();
  return &node;
}

Result<Phase> Systems::readPhase(const Value& name) {
  if (name.isNull()) return Phase::update;
  const Field field{.name = "phase", .type = FieldType::enumeration, .options = phaseNames};
  ORRERY_ASSIGN(const Value known, parseField(field, name, {}));
  const auto names = split(phaseNames, "\n");
  return static_cast<Phase>(std::ranges::find(names, known.string()) - names.begin());
}

Result<std::vector<Node*>> Systems::readParts(const Value& references, std::string_view system) const {
  if (!references.isArray() && !references.isNull()) {
    return fail(Code::invalidValue, "The parts of the system ", inQuotes(system), " must be a list.");
  }
  std::vector<Node*> parts;
  for (const Value& reference : references.items()) {
    Node* part = world_.find(reference.referenced());
    if (part == nullptr ||
        !(part->is(NodeKind::entity) || part->is(NodeKind::camera) || part->is(NodeKind::system))) {
      return fail(Code::invalidValue, "Part ", parts.size(), " of the system ", inQuotes(system),
                  " must be a living entity, camera or system.");
    }
    parts.push_back(part);
  }
  return parts;
}

Result<std::optional<Query>> Systems::readQuery(const Value& options) const {
  const Value& names = options["query"];
  if (names.isNull() && options["scene"].isNull()) return std::optional<Query>();
  if (names.isNull())
    return fail(Code::invalidValue, "A system's scene only confines its query, and it has none.");
  if (!names.isArray() && !names.isString()) {
    return fail(Code::invalidValue, "A query is a list of component names, not ", names.describe(), ".");
  }
  Query query;
  for (const Value& name : names.isArray() ? names.items() : std::span(&names, 1)) {
    ORRERY_ASSIGN(const ComponentType* type, world_.schema.require(name.string()));
    query.types.push_back(type);
  }
  if (const Value& given = options["scene"]; given.isString()) {
    ORRERY_ASSIGN(const Node* scene, world_.requireNamed(NodeKind::scene, given.string()));
    query.scene = scene->id;
  } else if (!given.isNull()) {
    const Node* scene = world_.find(given.referenced());
    if (scene == nullptr || !scene->is(NodeKind::scene)) {
      return fail(Code::invalidValue, "A system's scene must be a living scene, or the name of one.");
    }
    query.scene = scene->id;
  }
  return std::optional(std::move(query));
}

Result<Blueprint> Systems::readComponents(const Value& components) const {
  Blueprint blueprint;
  for (const Value& entry : components.items()) {
    const ComponentType* type = nullptr;
    if (entry.isNumber()) {
      type = world_.schema.types()[static_cast<size_t>(entry.number())].get();
    } else {
      ORRERY_ASSIGN(type, world_.schema.require(entry.string()));
    }
    ORRERY_TRY(blueprint.include(*type, world_.schema));
  }
  return blueprint;
}

System* Systems::find(const Node& node) const {
  for (const auto& system : systems_) {
    if (&system->node() == &node) return system.get();
  }
  return nullptr;
}

bool Systems::contains(const Node& outer, const Node& inner) const {
  std::vector<const Node*> reached{&outer};
  for (size_t i = 0; i < reached.size(); ++i) {
    if (reached[i] == &inner) return true;
    for (const Pin& part : find(*reached[i])->parts()) {
      if (part->is(NodeKind::system) && part->alive() &&
          std::ranges::find(reached, part.get()) == reached.end()) {
        reached.push_back(part.get());
      }
    }
  }
  return false;
}

Status Systems::setParts(System& system, const Value& references) {
  const Node& node = system.node();
  ORRERY_ASSIGN(const auto parts, readParts(references, world_.nodes.nameOf(node)));
  for (const Node* part : parts) {
    if (!part->is(NodeKind::system) || !contains(*part, node)) continue;
    return fail(Code::cycle, "Making ", world_.label(*part), " a part of ", world_.label(node),
                " would form a cycle: a system cannot contain itself.");
  }
  assignParts(system, parts);
  return {};
}

void Systems::assignParts(System& system, std::span<Node* const> parts) {
  const std::vector<Pin> before = std::exchange(system.parts_, {});
  for (const Pin& part : before) system.stateOf(*part) &= ~System::isPart;
  for (Node* part : parts) {
    uint8_t& state = system.stateOf(*part);
    if ((state & System::isPart) == 0) system.parts_.emplace_back(part);
    state |= System::isPart;
  }
  for (const auto* list : {&before, &std::as_const(system.parts_)}) {
    for (const Pin& part : *list) {
      if (part->is(NodeKind::entity)) system.reconsider(*part);
    }
  }
  system.tidy();
  ++system.revision;
}

void Systems::activate(System& system) {
  world_.setActive(system.node(), true);
  for (Row* row = system.node().firstRow; row != nullptr; row = row->next) world_.restart(*row);
}

void Systems::refresh() {
  std::erase_if(systems_, [](const auto& system) { return system->node().life == Life::dead; });
  for (const auto& system : systems_) {
    for (const Pin& entity : world_.restructured()) system->reconsider(*entity);
    system->tidy();
    system->revision += std::erase_if(system->parts_, [&](const Pin& part) {
      if (!part->alive()) system->stateOf(*part) &= ~System::isPart;
      return !part->alive();
    });
  }
  world_.restructured().clear();
}

}  // namespace orrery
