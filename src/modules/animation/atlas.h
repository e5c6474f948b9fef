#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/scene/assets.h"
#include "modules/animation/animation_clip.h"

namespace orrery {

struct AtlasFrame {
  std::string name;
  Frame picture;
  /// Seconds; 0 if the file gives none.
  double duration = 0;
};

/// A named area of the frames, which may move from one to the next.
struct Slice {
  /// A keyframe, which applies from its frame until the next key's.
  struct Key {
    int32_t frame = 0;
    Rect bounds{};
    Borders borders{};
    std::optional<Vec2> pivot{};
  };

  std::string name;
  /// Text that the artist attached.
  std::string data;
  /// At least one, in the order of their frames.
  std::vector<Key> keys;
};

/// Numbered and named frames on one or more images, with the clips and slices that go with them.
class Atlas final : public Asset {
 public:
  [[nodiscard]] size_t kind() const override { return typeKey<Atlas>; }
  [[nodiscard]] std::optional<int64_t> frameCount() const override { return std::ssize(frames); }
  [[nodiscard]] std::optional<Frame> frame(int32_t index, double time) const override;

  std::vector<AtlasFrame> frames;
  /// How many of the frames, from the first, are in the file itself rather than in its related packs.
  size_t ownFrames = 0;
  FrameNumbers frameNumbers;
  std::map<std::string, Clip, std::less<>> clips;
  /// In the order of the file.
  std::vector<std::string_view> clipNames;
  /// The file names no clips, so any that it has come from the numbers in its frames' names.
  bool clipsAreNumbered = false;
  std::vector<Slice> slices;
};

/// Registers the atlas at `path`, and each of its frames and slices at "path#name", so that a Sprite can
/// change to one of them without waiting for a load.
void addAtlas(Assets& assets, const std::string& path, const std::shared_ptr<const Atlas>& atlas);
void removeAtlas(Assets& assets, const std::string& path);

/// The atlas that a Sprite's `frame` indexes when the Sprite shows this asset, or null.
const Atlas* atlasOf(const Asset& asset);

}  // namespace orrery
