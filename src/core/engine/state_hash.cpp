#include "core/engine/state_hash.h"

#include "core/engine/module.h"

namespace orrery {
namespace {

void addId(Hasher& hasher, Id id) { hasher.addInteger(static_cast<uint32_t>(id)); }

Id livingSiblingBefore(const Node& node) {
  for (const Node* each = &node; node.parent != nullptr && each != node.parent->firstChild;) {
    each = each->previous;
    if (each->alive()) return each->id;
  }
  return Id::none;
}

/// All but the values of its components.
void hashNode(const World& world, const Node& node, Hasher& hasher) {
  addId(hasher, node.id);
  addId(hasher, node.parent != nullptr ? node.parent->id : Id::none);
  addId(hasher, livingSiblingBefore(node));
  hasher.addInteger(static_cast<uint64_t>(node.kind) << 1 | (node.active ? 1 : 0));
  hasher.addText(world.nodes.nameOf(node));
  if (node.origin != nullptr) {
    hasher.addText(node.origin->definition);
    node.origin->properties.hash(hasher);
    if (!node.origin->part.empty()) hasher.addText(node.origin->part);
  }
  for (const Row* row = node.firstRow; row != nullptr; row = row->next) {
    if (!row->is(Row::removed)) hasher.addText(world.pool(row->type).type().name);
  }
}

/// An entity's first row, its Transform, stands for the entity itself too.
bool standsForEntity(const Row& row) { return row.is(Row::onEntity) && row.owner->firstRow == &row; }

uint64_t digestOf(const World& world, const Row& row) {
  if (!row.owner->alive() || row.is(Row::removed)) return 0;
  const ComponentType& type = world.pool(row.type).type();
  Hasher hasher;
  addId(hasher, row.owner->id);
  hasher.addText(type.name);
  hasher.addInteger(row.flags & (Row::started | Row::disabled));
  for (const Field& field : type.fields) hashField(field, row.data(), world.schema.assetPaths, hasher);
  if (const auto hashState = world.nativeHooks(row.type).hashState) hashState(row.data(), hasher);
  if (standsForEntity(row)) hashNode(world, *row.owner, hasher);
  return hasher.digest();
}

/// Hashes what is not in rows, along with the sum of their digests.
uint64_t finishHash(const Engine& engine, uint64_t sumOfRows) {
  const World& world = engine.world;
  Hasher hasher;
  hasher.addInteger(sumOfRows);
  hasher.addInteger(engine.tick);
  hasher.addInteger(engine.random.state);
  engine.players.hash(hasher);
  engine.screens.hash(hasher);
  for (const Engine::Service& service : engine.services) {
    if (service.entry.hash != nullptr) service.entry.hash(service.object, hasher);
  }
  for (const Node* root = world.nodes.firstRoot(); root != nullptr; root = root->next) {
    for (const Node* node = root; node != nullptr;
         node = nextInTree(*node, *root, node->is(NodeKind::layer))) {
      if (node->alive()) hashNode(world, *node, hasher);
    }
  }
  for (const auto& system : engine.systems.all()) {
    for (const Pin& part : system->parts()) {
      if (system->node().alive() && part->alive()) addId(hasher, part->id);
    }
  }
  for (const Message& message : world.messages) {
    addId(hasher, message.target);
    hasher.addText(message.name);
    message.data.hash(hasher);
  }
  return hasher.digest();
}

void markEntity(World& world, const Node* node) {
  if (node != nullptr && node->alive() && node->is(NodeKind::entity))
    world.pool(node->firstRow->type).markFor(*node->firstRow, Watcher::hash);
}

}  // namespace

uint64_t stateHash(const Engine& engine) {
  uint64_t sum = 0;
  for (const auto& pool : engine.world.pools())
    pool->forEach([&](const Row& row) { sum += digestOf(engine.world, row); });
  return finishHash(engine, sum);
}

uint64_t IncrementalHash::update(Engine& engine) {
  World& world = engine.world;
  const auto pools = world.pools();
  // Rows are marked from birth, so the first call for a pool visits all of it.
  for (; digests_.size() < pools.size(); digests_.emplace_back())
    pools[digests_.size()]->onFree.emplace_back([this, &world](const Row& row) { forget(world, row); });
  const auto visit = [&](const Row& row) { rehash(world, row); };
  // Backwards, since other rows mark their entities' Transforms, which are the first pool.
  for (size_t i = pools.size(); i-- > 0;) {
    // Hidden components are few, or change in every tick as timers do, so their writes need no marks.
    if (pools[i]->type().isInternal) {
      pools[i]->forEach(visit);
    } else {
      pools[i]->forEachChanged(Watcher::hash, visit);
    }
  }
  return finishHash(engine, sum_);
}

void IncrementalHash::rehash(World& world, const Row& row) {
  replace(world, row, digestOf(world, row));
  const Node& owner = *row.owner;
  if (!standsForEntity(row)) {
    markEntity(world, &owner);
  } else if (!owner.alive() && owner.next != nullptr && owner.next->alive()) {
    replace(world, *owner.next->firstRow, digestOf(world, *owner.next->firstRow));
  }
  // Two kinds of row stay marked. The host starts a row without marking it, and a dying entity passes changes
  // before it on to the sibling after it.
  if (!owner.alive() || (row.is(Row::running) && !row.is(Row::started)))
    world.pool(row.type).markFor(row, Watcher::hash);
}

void IncrementalHash::forget(World& world, const Row& row) {
  replace(world, row, 0);
  markEntity(world, row.owner->alive() ? row.owner : row.owner->next);
}

void IncrementalHash::replace(const World& world, const Row& row, uint64_t digest) {
  auto& digests = digests_[row.type];
  const uint32_t index = world.pool(row.type).indexOf(row);
  if (digests.size() <= index) digests.resize(index + 1);
  sum_ += digest - std::exchange(digests[index], digest);
}

}  // namespace orrery
