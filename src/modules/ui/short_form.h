#pragma once

// Makes a tree of boxes from the short form that docs/interface.md describes.

#include "core/engine/spawning.h"

namespace orrery::ui {

/// The boxes of a short form, validated, with each parent before its children.
struct BoxPlan {
  struct Item {
    SpawnTemplate entity;
    /// The index of its parent; the first has none.
    size_t parent = 0;
  };
  std::vector<Item> items;

  /// `subject` names the short form in messages.
  static Result<BoxPlan> read(Engine& engine, const Value& spec, const std::string& subject);
  /// Makes them under an entity, in a layer or a scene, or with none over every screen. Gives the first.
  Result<Node*> build(Engine& engine, Node* where) const;
};

/// Destroys the boxes of states that have been left, and the dialogs that have closed for good.
void removeEndedBoxes(Engine& engine);
/// The part of that which must come before the next state's hooks, so that they find only their own boxes.
void removeBoxesOfLeftStates(Engine& engine);

}  // namespace orrery::ui
