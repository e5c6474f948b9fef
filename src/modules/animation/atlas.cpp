#include "modules/animation/atlas.h"

#include <algorithm>

namespace orrery {
namespace {

class FrameAsset final : public Asset {
 public:
  explicit FrameAsset(const std::optional<Frame>& picture) : picture_(picture) {}

  [[nodiscard]] size_t kind() const override { return typeKey<FrameAsset>; }
  [[nodiscard]] bool isOnePicture() const override { return true; }
  [[nodiscard]] std::optional<Frame> frame(int32_t /*index*/, double /*time*/) const override {
    return picture_;
  }

 private:
  std::optional<Frame> picture_;
};

class SliceAsset final : public Asset {
 public:
  SliceAsset(std::shared_ptr<const Atlas> atlas, const Slice& slice)
      : atlas_(std::move(atlas)), slice_(slice) {}

  [[nodiscard]] size_t kind() const override { return typeKey<SliceAsset>; }
  [[nodiscard]] std::optional<int64_t> frameCount() const override { return atlas_->frameCount(); }
  [[nodiscard]] const Atlas& atlas() const { return *atlas_; }

  /// Before its first key, a slice is as it first appears.
  [[nodiscard]] std::optional<Frame> frame(int32_t index, double time) const override {
    index = std::max(index, slice_.keys.front().frame);
    const Slice::Key& key = *(std::ranges::upper_bound(slice_.keys, index, {}, &Slice::Key::frame) - 1);
    const auto whole = atlas_->frame(index, time);
    if (!whole || key.bounds.empty()) return {};
    Frame picture = whole->part(key.bounds);
    picture.pivot = key.pivot;
    picture.borders = key.borders;
    return picture;
  }

 private:
  std::shared_ptr<const Atlas> atlas_;
  const Slice& slice_;
};

/// Sets or clears the atlas and its parts. A frame wins over a slice of the same name.
void setAll(Assets& assets, const std::string& path, const std::shared_ptr<const Atlas>& atlas,
            bool present) {
  const auto set = [&](const std::string& at, std::shared_ptr<const Asset> asset) {
    assets.set(assets.paths.intern(at), present ? std::move(asset) : nullptr);
  };
  const auto partPath = [&](std::string name) {
    std::ranges::replace(name, '\\', '/');
    return concat(path, "#", name);
  };
  set(path, atlas);
  if (path.starts_with("data:")) return;
  for (auto slice = atlas->slices.rbegin(); slice != atlas->slices.rend(); ++slice) {
    set(partPath(slice->name), std::make_shared<SliceAsset>(atlas, *slice));
  }
  for (const auto& [name, number] : atlas->frameNumbers) {
    set(partPath(name), std::make_shared<FrameAsset>(atlas->frame(number, 0)));
  }
}

}  // namespace

std::optional<Frame> Atlas::frame(int32_t index, double /*time*/) const {
  if (static_cast<size_t>(index) >= frames.size()) return {};
  const Frame& picture = frames[static_cast<size_t>(index)].picture;
  if (picture.size.x <= 0 || picture.size.y <= 0) return {};
  return picture;
}

void addAtlas(Assets& assets, const std::string& path, const std::shared_ptr<const Atlas>& atlas) {
  setAll(assets, path, atlas, true);
}

void removeAtlas(Assets& assets, const std::string& path) {
  if (const auto atlas = assets.share<Atlas>(assets.paths.intern(path))) setAll(assets, path, atlas, false);
}

const Atlas* atlasOf(const Asset& asset) {
  const auto* slice = asset.as<SliceAsset>();
  return slice != nullptr ? &slice->atlas() : asset.as<Atlas>();
}

}  // namespace orrery
