#pragma once

// Which boxes show, and which the player can use. It follows from fields alone, so the simulation may ask.

#include "modules/ui/widgets.h"

namespace orrery::ui {

/// The entity's Box, or none.
const Box* boxOf(const World& world, const Node* entity);
/// The entity's parent, if that is a box.
Node* parentBox(const World& world, const Node& entity);
/// The child boxes of a Tabs that have a tab.
std::vector<Node*> pagesOf(const World& world, const Node& tabs);
/// The one of those that shows, or none.
const Node* openPage(const World& world, const Node& tabs);

/// Whether the current screen shows the boxes of a scene.
bool isInView(const World& world, const Node& scene);
/// Whether it and the boxes around it are active, visible to the viewer, and in a scene and a layer that
/// show.
bool isShown(const World& world, const Node& box);
/// The `player` of it or of the nearest box around it that has one; else 0.
int32_t playerOf(const World& world, const Node& box);
/// Whether it or a box around it is disabled.
bool isDisabled(const World& world, const Node& box);
/// Whether its scene runs, and the state that it belongs to is on top.
bool isAwake(const World& world, const Node& box);
/// The dialog that takes the input, or none.
Node* topModal(const World& world);
/// Orders dialogs from the bottom.
int64_t rankOf(const Modal& modal);
/// Whether it is shown, awake, not disabled, and not under a dialog.
bool isReachable(const World& world, const Node& box);

/// Whether it or a box around it has an AutoFocus, as a menu does.
bool isWithinAutoFocus(const World& world, const Node& box);

/// The Draggable in a Slot, or none.
Node* itemIn(const World& world, const Node& slot);
/// Whether the item of one Slot may be dropped on another.
bool canDrop(const World& world, const Node& from, const Node& to);

}  // namespace orrery::ui
