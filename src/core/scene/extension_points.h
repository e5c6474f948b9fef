#pragma once

// What a module can add to the making of scenes and entities.

#include <optional>

#include "core/scene/scene_plan.h"

namespace orrery {

/// An extension that checks components against a module's limits before they enter the World. The call that
/// would pass a limit is then refused, rather than a later step. No check changes the World.
class Gate {
 public:
  Gate() = default;
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

  /// False if `checkSpawn` would pass it under any parent, and with any numbers in its fields.
  [[nodiscard]] virtual bool mayRefuse(const Blueprint& blueprint) const = 0;
  virtual Status checkSpawn(const Blueprint& blueprint, const Node& parent) = 0;
  /// With `overwrites`, each item takes the place of the living node that has its id in the file.
  virtual Status checkScene(const ScenePlan& plan, bool overwrites) = 0;
  /// These two pass values that do not parse, and leave them for the call itself to refuse.
  virtual Status checkAddition(const Node& node, const ComponentType& type, const Value& values) = 0;
  virtual Status checkWrite(const Row& row, const Value& values) = 0;
  /// JavaScript writes numbers and enums straight into a row, but must ask first for one larger than this.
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

/// An extension that hears of an entity that has jumped, with all that is below it.
struct TeleportListener {
  void (*notify)(World& world, Node& entity);
};

/// An extension that hears, in each tick, of an entity that a pointer is holding and moving.
struct DragListener {
  void (*notify)(World& world, const Node& entity);
};

}  // namespace orrery
