#pragma once

#include "modules/ui/widgets.h"

namespace orrery::ui {

/// Whether it is a widget that a player can work. A Scroll is one only if nothing in it is.
bool isUsable(const World& world, const Node& entity);
/// Whether it is usable, and in no box that refuses the focus.
bool isFocusable(const World& world, const Node& entity);
/// The first reachable widget within a box, or the box itself; none if there is none.
Node* firstFocusable(const World& world, Node& box);

// These two are the viewer's.
Node* focused(const World& world);
void setFocus(World& world, const Node* widget);
/// Online, for each player that the widget is shown to.
void setEveryonesFocus(World& world, const Node* widget);

/// Numbers the dialogs that have opened, and moves the focus as boxes come and go.
void updateFocus(World& world);

}  // namespace orrery::ui
