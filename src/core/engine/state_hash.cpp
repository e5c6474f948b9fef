#include "core/engine/state_hash.h"

#include "core/engine/module.h"

namespace orrery {
namespace {

void addId(Hasher& hasher, Id id) { hasher.addInteger(static_cast<uint32_t>(id)); }

void hashNode(const World& world, const Node& node, Hasher& hasher) {
  addId(hasher, node.id);
  addId(hasher, node.parent != nullptr ? node.parent->id : Id::none);
  hasher.addInteger(static_cast<uint64_t>(node.kind) << 1 | (node.active ? 1 : 0));
  hasher.addText(world.nodes.nameOf(node));
  if (node.origin != nullptr) {
    hasher.addText(node.origin->definition);
    node.origin->properties.hash(hasher);
  }
  for (const Row* row = node.firstRow; row != nullptr; row = row->next) {
    if (row->is(Row::removed)) continue;
    const ComponentType& type = world.pool(row->type).type();
    hasher.addText(type.name);
    hasher.addInteger(row->flags & (Row::started | Row::disabled));
    for (const Field& field : type.fields) hashField(field, row->data(), world.schema.assetPaths, hasher);
    if (const auto hashState = world.nativeHooks(row->type).hashState) hashState(row->data(), hasher);
  }
}

}  // namespace

uint64_t stateHash(const Engine& engine) {
  const World& world = engine.world;
  Hasher hasher;
  hasher.addInteger(engine.tick);
  hasher.addInteger(engine.random.state);
  engine.input.hash(hasher);
  engine.screens.hash(hasher);
  for (const Engine::Service& service : engine.services) {
    if (service.entry.hash != nullptr) service.entry.hash(service.object, hasher);
  }
  for (Node* root = world.nodes.firstRoot(); root != nullptr; root = root->next) {
    forEachInTree(*root, [&](const Node& node) {
      if (node.alive()) hashNode(world, node, hasher);
    });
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

}  // namespace orrery
