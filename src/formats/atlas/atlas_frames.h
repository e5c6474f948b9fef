#pragma once

#include <vector>

#include "formats/atlas/atlas_node.h"
#include "modules/animation/atlas.h"

namespace orrery {

struct SheetImage {
  Frame whole;
  std::string_view path;
};

/// Whether it is our own format, which gives a frame size in place of frames.
inline bool isGrid(const AtlasNode& page) { return page.value().find("frameSize") != nullptr; }

/// Appends the frames that lie on one image.
void readFrames(const AtlasNode& page, const SheetImage& image, std::vector<AtlasFrame>& frames);

/// What is left of `size` on each side of the stretching `center`.
Borders bordersAround(const Rect& center, Vec2 size);

}  // namespace orrery
