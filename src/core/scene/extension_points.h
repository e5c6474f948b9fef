#pragma once

// The extension points through which modules take part in creating scenes and entities.

#include <optional>

#include "core/scene/scene_plan.h"

namespace orrery {

/// An extension that checks components against a module's limits before they enter the World. The call that
/// would exceed a limit then fails, rather than a later step. No check changes the World.
class Gate {
 public:
  Gate() = default;
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

  /// False if `checkSpawn` would accept the blueprint under any parent, and with any numbers in its fields.
  [[nodiscard]] virtual bool mayRefuse(const Blueprint& blueprint) const = 0;
  virtual Status checkSpawn(const Blueprint& blueprint, const Node& parent) = 0;
  /// With `overwrites`, each item takes the place of the living node that has its id in the file.
  virtual Status checkScene(const ScenePlan& plan, bool overwrites) = 0;
  /// These two accept values that do not parse, since the call itself will refuse them.
  virtual Status checkAddition(const Node& node, const ComponentType& type, const Value& values) = 0;
  virtual Status checkWrite(const Row& row, const Value& values) = 0;
  /// JavaScript writes numbers and enums straight into a row, but a value larger than this must go through
  /// `checkWrite`.
  [[nodiscard]] virtual std::optional<double> largestUnchecked(const ComponentType& type,
                                                               const Field& field) const = 0;

 protected:
  ~Gate() = default;
};

/// The trait of a component that keeps more in a scene file than its fields.
struct SceneFileData {
  /// Stands among the fields.
  std::string_view key;
  /// Null if there is nothing to keep.
  Value (*write)(const Row& row);
  /// Called once the fields are set.
  Status (*read)(const Value& data, const std::string& file, Record& record, ScenePlan& plan);
};

/// An extension that gives `loadScene` an option.
struct SceneOption {
  std::string_view name;
  Status (*apply)(ScenePlan& plan, const Value& value, const World& world);
};

/// An extension that is told when an entity has been teleported, together with its descendants.
struct TeleportListener {
  void (*notify)(World& world, Node& entity);
};

/// An extension that is told, in each tick, of each entity that a pointer is dragging.
struct DragListener {
  void (*notify)(World& world, const Node& entity);
};

}  // namespace orrery
