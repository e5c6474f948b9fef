#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/type_key.h"
#include "core/schema/asset_paths.h"

namespace orrery {

/// Widths of the four sides of a nine-slice picture, in the frame's pixels.
struct Borders {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
};

/// One picture that a sprite can show: a part of an image.
struct Frame {
  /// Always a plain image, whose pixels the host holds.
  AssetId image = AssetId::none;
  /// The pixels in that image, as they are stored.
  Rect source{};
  /// Stored turned by 90°, so `source` has its sides swapped.
  bool rotated = false;
  /// Which way it was turned. libGDX turns this way, and other packers clockwise.
  bool counterClockwise = false;
  /// The whole picture, with any empty margin that was trimmed away.
  Vec2 size{};
  /// Where the stored pixels go within `size`.
  Rect trim{};
  /// As a share of `size`.
  std::optional<Vec2> pivot{};
  Borders borders{};

  static Frame plain(AssetId image, const Rect& source) {
    return {
        .image = image, .source = source, .size = source.size(), .trim = {0, 0, source.width, source.height}};
  }

  /// A copy that keeps only the stored pixels within `area` of the picture.
  [[nodiscard]] Frame cropped(const Rect& area) const;
  /// `area` of the picture, as a picture of its own with no pivot or borders.
  [[nodiscard]] Frame part(const Rect& area) const;
};

/// As a time in seconds.
inline constexpr double never = std::numeric_limits<double>::infinity();

/// What the simulation knows of a loaded file: sizes and layout, never pixels. It does not change once added.
class Asset {
 public:
  Asset() = default;
  Asset(const Asset&) = delete;
  Asset& operator=(const Asset&) = delete;
  virtual ~Asset() = default;

  /// The `typeKey` of its class.
  [[nodiscard]] virtual size_t kind() const = 0;
  /// None if it is of another kind.
  template <class T>
  [[nodiscard]] const T* as() const {
    return kind() == typeKey<T> ? static_cast<const T*>(this) : nullptr;
  }
  /// Whether every frame number gives the same picture, which a sprite may cut into columns and rows.
  [[nodiscard]] virtual bool isOnePicture() const { return false; }
  /// The number of frames; none unless they are numbered from 0 without gaps.
  [[nodiscard]] virtual std::optional<int64_t> frameCount() const { return {}; }
  /// Whether that picture changes after `time`.
  [[nodiscard]] virtual bool isAnimated(int32_t /*index*/, double /*time*/) const { return false; }
  /// A picture by number: an atlas's frame, or a map's tile by gid, which may be animated. `time` is in
  /// seconds.
  [[nodiscard]] virtual std::optional<Frame> frame(int32_t index, double time) const = 0;
};

class Image final : public Asset {
 public:
  Image(AssetId id, Vec2 size) : id_(id), size_(size) {}

  [[nodiscard]] size_t kind() const override { return typeKey<Image>; }
  [[nodiscard]] bool isOnePicture() const override { return true; }
  [[nodiscard]] std::optional<Frame> frame(int32_t /*index*/, double /*time*/) const override {
    return Frame::plain(id_, {0, 0, size_.x, size_.y});
  }

 private:
  AssetId id_;
  Vec2 size_;
};

/// The loaded assets of one game. A field may name an asset that is still loading.
class Assets {
 public:
  explicit Assets(AssetPaths& assetPaths) : paths(assetPaths) {}

  /// Null releases it.
  void set(AssetId id, std::shared_ptr<const Asset> asset) {
    const auto index = static_cast<size_t>(id);
    if (assets_.size() <= index) assets_.resize(index + 1);
    if (asset == nullptr)
      released.insert(id);
    else
      released.erase(id);
    announced.erase(id);
    assets_[index] = std::move(asset);
    ++revision_;
  }

  [[nodiscard]] const Asset* find(AssetId id) const {
    const auto index = static_cast<size_t>(id);
    return index < assets_.size() ? assets_[index].get() : nullptr;
  }
  /// None if it is not loaded, or is of another kind.
  template <class T>
  [[nodiscard]] const T* find(AssetId id) const {
    const Asset* asset = find(id);
    return asset != nullptr ? asset->as<T>() : nullptr;
  }
  template <class T>
  [[nodiscard]] std::shared_ptr<const T> share(AssetId id) const {
    if (find<T>(id) == nullptr) return nullptr;
    return std::static_pointer_cast<const T>(assets_[static_cast<size_t>(id)]);
  }

  /// Makes one asset known under a second path.
  void alias(AssetId second, AssetId id) {
    if (find(id) != nullptr) set(second, assets_[static_cast<size_t>(id)]);
  }

  /// Rises whenever an asset is added or removed. Anything computed from assets' sizes is then stale.
  [[nodiscard]] uint32_t revision() const { return revision_; }

  AssetPaths& paths;
  /// Assets that have been unloaded. A definition asks for its assets only once, so a spawn checks here for
  /// those to load again.
  std::set<AssetId> released;
  /// Loaded assets that the host already knows a field refers to.
  std::set<AssetId> announced;

 private:
  std::vector<std::shared_ptr<const Asset>> assets_;
  uint32_t revision_ = 0;
};

}  // namespace orrery
