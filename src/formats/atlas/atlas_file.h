#pragma once

// Atlases as Aseprite and TexturePacker export them, and our own grid sheets. Reading takes two steps, since
// only the host can find out which of an image's possible paths leads to a file.

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/content/sources.h"
#include "modules/animation/atlas.h"

namespace orrery {

/// The part of an atlas that lies on one image. It points into the Sources that it was found in.
struct Sheet {
  std::string_view file;
  const Value* root;
  /// The root, or one of its "textures".
  const Value* page;
  /// The image's path as it was saved; it may be stale or empty.
  std::string image;
  Place imageNamedAt;
};

/// The sheets of the file at `path`, then those of its related packs. Not complete while `sources.waiting()`.
Result<std::vector<Sheet>> findSheets(const std::string& path, Sources& sources);

/// `images` are the ids of the sheets' images, in their order. They must be loaded.
Result<std::shared_ptr<Atlas>> readAtlas(std::span<const Sheet> sheets, std::span<const AssetId> images,
                                         const Assets& assets);

}  // namespace orrery
