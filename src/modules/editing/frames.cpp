// The frames and clips that an entity's Sprite offers, for an inspector to list.

#include "core/scene/sprite.h"
#include "modules/animation/animation.h"
#include "modules/animation/atlas.h"
#include "modules/editing/editing.h"

namespace orrery {
namespace {

const Asset* assetShownBy(const World& world, const Node& entity) {
  const Sprite* sprite = world.get<Sprite>(entity);
  return sprite != nullptr ? world.service<Assets>().find(sprite->image) : nullptr;
}

/// Null while the image is not loaded, and where frames are not numbered from 0, as a map's tiles are not.
Value countFrames(const World& world, const Node& entity) {
  const Asset* asset = assetShownBy(world, entity);
  if (asset == nullptr) return {};
  const Sprite& sprite = *world.get<Sprite>(entity);
  if (asset->isOnePicture()) return sprite.columns * sprite.rows;
  const auto count = asset->frameCount();
  return count ? Value(*count) : Value();
}

/// Empty unless the Sprite shows an atlas.
Value frameNames(const World& world, const Node& entity) {
  Value names = Value::array();
  const Asset* asset = assetShownBy(world, entity);
  if (const Atlas* atlas = asset != nullptr ? atlasOf(*asset) : nullptr) {
    for (const AtlasFrame& frame : atlas->frames) names.push(frame.name);
  }
  return names;
}

Value sidesOf(const Rect& rect) { return Value::array({rect.x, rect.y, rect.width, rect.height}); }

/// As `FramePicture` in web/tooling/view/frames.ts; null if there is no such frame.
Value describeFrame(const World& world, const Node& entity, int32_t index) {
  if (assetShownBy(world, entity) == nullptr || index < 0) return {};
  Sprite sprite = *world.get<Sprite>(entity);
  sprite.frame = index;
  const auto frame = sprite.currentFrame(world.service<Assets>(), 0);
  if (!frame) return {};
  return Value::object({{"image", static_cast<uint32_t>(frame->image)},
                        {"source", sidesOf(frame->source)},
                        {"trim", sidesOf(frame->trim)},
                        {"size", Value::array({frame->size.x, frame->size.y})},
                        {"quarterTurns", !frame->rotated           ? 0
                                         : frame->counterClockwise ? -1
                                                                   : 1}});
}

/// As `ClipSummary` there.
Value describeClip(const World& world, const Node& entity, std::string_view name) {
  const Row* row = world.row<Animation>(entity);
  Value summary = Value::object({{"name", name}, {"length", 0}});
  if (row == nullptr) return summary;
  auto clip = clipNamed(world, *row, name);
  if (!clip) summary.append("problem", clip.error().text);
  if (!clip || clip->frames.empty()) return summary;
  summary.set("length", clip->frames.size());
  summary.append("first", clip->frames.front());
  return summary;
}

Value listClips(const World& world, const Node& entity) {
  Value clips = Value::array();
  if (const Row* row = world.row<Animation>(entity)) {
    for (const std::string_view name : clipNames(world, *row)) clips.push(describeClip(world, entity, name));
  }
  return clips;
}

}  // namespace

void addFrames(Module& module) {
  module.function<&countFrames>("countFrames", "entity");
  module.function<&frameNames>("frameNames", "entity");
  module.function<&describeFrame>("describeFrame", "entity index");
  module.function<&describeClip>("describeClip", "entity name");
  module.function<&listClips>("listClips", "entity");
}

}  // namespace orrery
