#pragma once

// The `say` step of a sequence, and the box that shows it.

#include "core/engine/engine.h"
#include "modules/flow/step_kinds.h"

namespace orrery::ui {

Result<ParsedStep> parseSay(World& world, const Value& step, const std::string& path);

/// Shows the oldest `say` step that is running. The box follows from the steps, so it needs no ending of its
/// own.
void updateDialogue(Engine& engine);

/// Ends the step that a box shows. `choice` is the index of the chosen answer, or null.
void answerDialogue(World& world, const Node& box, const Value& choice);

}  // namespace orrery::ui
