#include "core/calls/calls.h"

namespace orrery::calls {
namespace {

const Node* findNode(const World& world, Id id) { return world.nodes.find(id); }
const Node* firstRoot(const World& world) { return world.nodes.firstRoot(); }
uint32_t lastId(const World& world) { return world.nodes.lastId(); }
std::string_view nameOf(const World& world, const Node& node) { return world.nodes.nameOf(node); }

void renameNode(World& world, Node& node, std::string_view name) {
  world.nodes.rename(node, name);
  if (const Row* row = node.firstRow)
    world.pool(row->type).mark(*row, static_cast<uint8_t>(Watcher::tooling));
}

const uint32_t* destroyedCountAddress(const World& world) { return &world.destroyedCount(); }

/// Between ticks. False if the settling is left to the host.
bool destroyAndSettle(Engine& engine, Node& node) {
  engine.world.destroy(node);
  return engine.schedule.settleAlone();
}

const Node* findEntity(const World& world, const Node& within, std::string_view name) {
  return world.findNamed(NodeKind::entity, name, &within);
}

const Pose* worldPoseOf(const Node& node) {
  static Pose pose;
  return &(pose = worldPose(node));
}

/// As [definition, properties].
Value originOf(const Node& node) {
  return node.origin == nullptr ? Value::array()
                                : Value::array({node.origin->definition, node.origin->properties});
}

/// `types` holds their indexes, separated by commas.
Node* const* query(const World& world, Id scene, std::string_view types) {
  Query wanted{.scene = scene};
  for (const std::string_view index : split(types, ","))
    wanted.types.push_back(world.schema.types()[static_cast<size_t>(parseNumber(index).value_or(0))].get());
  auto& listed = beginList();
  wanted.collect(world, false, listed);
  return endList(listed);
}

}  // namespace

void addNodes(Module& module) {
  module.function<&findNode>("findNode", "id");
  module.function<&firstRoot>("firstRoot");
  module.function<&lastId>("lastId");
  module.function<&nameOf>("nameOf", "node");
  module.function<&renameNode>("rename", "node name").recordedAs("node.rename");
  module.function<&World::setActive>("setActive", "node active").recordedAs("node.setActive");
  module.function<&World::destroy>("destroyNode", "node").recordedAs("node.destroy");
  module.function<&destroyedCountAddress>("destroyedCountAddress");
  module.function<&destroyAndSettle>("destroyAndSettle", "node");
  module.function<&findEntity>("findEntity", "within name");
  module.function<&World::requireNamed>("requireNamed", "kind name within");
  module.function<&moveEntity>("moveEntity", "entity parent").recordedAs("node.reparent");
  module.function<&worldPoseOf>("worldPose", "node");
  module.function<&moveInWorld>("setWorldPosition", "node position").recordedAs("node.setWorldPosition");
  module.function<&originOf>("originOf", "node");
  module.function<&query>("query", "scene types");
}

}  // namespace orrery::calls
