#include "core/calls/calls.h"

namespace orrery::calls {
namespace {

const Node* findNode(const World& world, Id id) { return world.nodes.find(id); }
const Node* firstRoot(const World& world) { return world.nodes.firstRoot(); }
uint32_t lastId(const World& world) { return world.nodes.lastId(); }
std::string_view nameOf(const World& world, const Node& node) { return world.nodes.nameOf(node); }

void renameNode(World& world, Node& node, std::string_view name) {
  world.nodes.rename(node, name);
  if (const Row* row = node.firstRow) {
    for (const Watcher watcher : {Watcher::tooling, Watcher::hash})
      world.pool(row->type).markFor(*row, watcher);
  }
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

/// The answers to the last few queries. Finding one looks at every scene's components of a type, and each
/// entity's hook may ask the same.
class RecentQueries {
 public:
  /// `types` holds their indexes, separated by commas.
  Node* const* ask(const World& world, Id scene, std::string_view types) {
    Query wanted{.scene = scene};
    uint32_t revision = 0;
    for (const std::string_view index : split(types, ",")) {
      const Pool& pool = world.pool(static_cast<uint16_t>(parseNumber(index).value_or(0)));
      wanted.types.push_back(&pool.type());
      revision += pool.revision();
    }
    Answer* answer = nullptr;
    for (Answer& each : answers_) {
      if (each.scene == scene && each.types == types) answer = &each;
    }
    // With no types it walks the scene, and no revision says whether that has changed.
    if (answer == nullptr || answer->revision != revision || wanted.types.empty()) {
      if (answer == nullptr) answer = &answers_[misses_++ % answers_.size()];
      answer->scene = scene;
      answer->types = types;
      answer->revision = revision;
      answer->entities.clear();
      wanted.collect(world, false, answer->entities);
      answer->entities.push_back(nullptr);
    }
    return answer->entities.data();
  }

 private:
  struct Answer {
    Id scene = Id::none;
    std::string types;
    /// The sum of those pools' revisions.
    uint32_t revision = 0;
    std::vector<Node*> entities;
  };

  std::array<Answer, 16> answers_;
  size_t misses_ = 0;
};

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
  module.service<RecentQueries>();
  module.function<&RecentQueries::ask>("query", "scene types");
}

}  // namespace orrery::calls
