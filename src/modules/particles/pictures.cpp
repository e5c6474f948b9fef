#include "modules/particles/pictures.h"

#include <algorithm>

#include "core/scene/sprite.h"
#include "modules/animation/atlas.h"

namespace orrery::particles {
namespace {

/// Gives what is wrong, if anything is.
std::string animate(Pictures& pictures, const Initializers& born, const Assets& assets) {
  const std::string_view path = born.images.items().front().string();
  Sprite sheet{.image = assets.paths.intern(path), .columns = born.columns, .rows = born.rows};
  const Asset* asset = assets.find(sheet.image);
  if (asset == nullptr) return {};
  const Atlas* atlas = atlasOf(*asset);
  const auto count = atlas != nullptr ? static_cast<int32_t>(atlas->frames.size()) : born.columns * born.rows;
  Clip clip;
  if (born.frames.isString()) {
    const std::string_view name = born.frames.string();
    if (atlas == nullptr || !atlas->clips.contains(name)) {
      return concat("clip is ", inQuotes(name), ", which is not in ", inQuotes(path), ".",
                    atlas != nullptr ? suggestion(name, atlas->clipNames) : "");
    }
    clip = atlas->clips.find(name)->second;
  }
  for (const Value& frame : born.frames.items()) clip.frames.push_back(static_cast<int32_t>(frame.number()));
  if (clip.frames.empty()) clip.frames = framesBetween(0, std::max(count - 1, 0));

  std::vector<Timeline::Step> steps;
  for (const int32_t number : clip.frames) {
    if (number >= count) {
      pictures.frames.clear();
      return concat("frames has ", number, ", but the frames are numbered from 0 to ", count - 1, ".");
    }
    sheet.frame = number;
    // Over a life, an atlas's frames keep the proportions that the artist gave them.
    const double own =
        atlas != nullptr && born.frameRate < 0 ? atlas->frames[static_cast<size_t>(number)].duration : 0;
    steps.push_back({static_cast<int32_t>(steps.size()), own > 0 ? own : 1});
    pictures.frames.push_back(sheet.currentFrame(assets, 0).value_or(Frame{}));
  }
  pictures.timeline = Timeline(std::move(steps), clip.direction);
  return {};
}

}  // namespace

void Pictures::refresh(const Initializers& born, const Assets& assets) {
  if (std::exchange(revision, assets.revision()) == assets.revision()) return;
  frames.clear();
  if (born.isAnimated) {
    problem = animate(*this, born, assets);
  } else {
    for (const Value& path : born.images.items())
      frames.push_back(
          Sprite{.image = assets.paths.intern(path.string())}.currentFrame(assets, 0).value_or(Frame{}));
  }
  reach = 0;
  for (const Frame& frame : frames) {
    if (frame.size.x > 0) reach = std::max(reach, length(frame.size) / (born.size > 0 ? frame.size.x : 1));
  }
}

const Frame& Pictures::of(const Initializers& born, uint32_t pick, double age, double progress) const {
  if (!born.isAnimated) return frames[pick % frames.size()];
  const double played =
      born.frameRate < 0 ? std::min(progress, 0.9999) * timeline.period() : age * born.frameRate;
  const double start = born.startsAtRandom ? pick * 0x1p-32 * timeline.period() : 0;
  return frames[static_cast<size_t>(timeline.frameAt(start + played))];
}

}  // namespace orrery::particles
