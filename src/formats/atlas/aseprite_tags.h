#pragma once

#include <span>

#include "modules/animation/atlas.h"

namespace orrery {

/// Frames from `from` to `to`, both included.
struct TagRange {
  std::string name;
  int32_t from = 0;
  int32_t to = 0;
  /// False if the export left out its frames.
  bool isExported = true;
};

/// Aseprite numbers a tag's frames within its own sprite, whatever the sheet holds. This renumbers them
/// within the sheet, going by the names that Aseprite gives frames: "title (layer) #tag number.extension".
/// Where the names tell nothing, the numbers stay.
void placeTags(std::span<TagRange> tags, std::span<const AtlasFrame> frames);

}  // namespace orrery
