#pragma once

#include "core/render/commands.h"
#include "modules/effects/filters.h"

/// The commands that web/canvas/effects.ts plays. The length of each includes the commands that it holds.
namespace orrery::effects {

/// Changes the pixels of a box.
struct FilterCommand {
  commands::Op op = commands::Op::filter;
  uint32_t words = sizeof(FilterCommand) / 4;
  PixelBox box{};
  Filters filters{};
};

/// Holds two lists of commands, each ended by `Op::end`: what is masked, and then the mask. Their pixels are
/// counted from the corner of the box.
struct MaskCommand {
  commands::Placed placed{commands::Op::mask};
  PixelBox box{};
  uint32_t inverted = 0;
};

/// Holds a list of commands, ended by `Op::end`, that draw on an image which the player keeps.
struct PaintCommand {
  commands::Op op = commands::Op::paint;
  uint32_t words = 0;
  uint32_t image = 0;
  int32_t width = 0, height = 0;
  /// Whether they draw over what the image holds, or else on a blank one.
  uint32_t continues = 0;
  /// Of what it then holds. Light may repeat a mask that holds this command, which must paint only once.
  uint32_t digest = 0;
};

}  // namespace orrery::effects
