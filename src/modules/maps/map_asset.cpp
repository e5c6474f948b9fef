#include "modules/maps/map_asset.h"

namespace orrery {
namespace {

struct Moment {
  uint32_t id;
  /// Seconds.
  double end;
};

Moment momentOf(const Tile* tile, uint32_t id, double time) {
  if (tile == nullptr || tile->animation.empty()) return {id, never};
  const auto& steps = tile->animation;
  const double length = steps.back().end;
  if (steps.size() == 1 || length <= 0) return {steps.front().id, never};
  // A time summed from ticks can fall a hair short of the millisecond that it stands for.
  const double now = std::floor(std::max(0.0, time) * 1000 + 1e-4);
  const double start = std::floor(now / length) * length;
  const auto step =
      std::ranges::upper_bound(steps.begin(), steps.end() - 1, now - start, {}, &Tile::Step::end);
  return {step->id, (start + step->end) / 1000};
}

/// Flips and turns about the origin.
Matrix turnOf(Gid gid, bool hexagonal) {
  const Matrix flips{(gid & flippedX) != 0 ? -1.0 : 1.0, 0, 0, (gid & flippedY) != 0 ? -1.0 : 1.0};
  const bool diagonal = (gid & flippedDiagonally) != 0;
  if (!hexagonal) return diagonal ? flips * Matrix{0, 1, 1, 0} : flips;
  const size_t sixths = (diagonal ? 1 : 0) + ((gid & turned120) != 0 ? 2 : 0);
  const double cos = std::array{1.0, 0.5, -0.5, -1.0}[sixths];
  const double sin = sixths % 3 == 0 ? 0 : std::numbers::sqrt3 / 2;
  return Matrix{cos, sin, -sin, cos} * flips;
}

}  // namespace

const Tile* Tileset::tile(uint32_t id) const {
  const auto found = tiles.find(id);
  return found == tiles.end() ? nullptr : &found->second;
}

std::optional<Frame> Tileset::picture(uint32_t id) const {
  if (id < count) {
    const uint32_t row = id / columns;
    return Frame::plain(image, {corner.x + margin + (id % columns) * (tileSize.x + spacing),
                                corner.y + margin + row * (tileSize.y + spacing), tileSize.x, tileSize.y});
  }
  const Tile* own = tile(id);
  if (own == nullptr || own->image == AssetId::none) return {};
  return Frame::plain(own->image, own->source);
}

Vec2 Tileset::scaleToFit(Vec2 picture, Vec2 box) const {
  const Vec2 scale{box.x / picture.x, box.y / picture.y};
  const double least = std::min(scale.x, scale.y);
  return keepsAspect ? Vec2{least, least} : scale;
}

void MapAsset::finish() {
  Vec2 low;
  Vec2 high;
  animated_.clear();
  for (const Tileset& tileset : tilesets) {
    const auto include = [&](uint32_t id) {
      const auto picture = tileset.picture(id);
      const Gid gid = tileset.firstGid + id;
      if (!picture || tilesetOf(gid) != &tileset) return;
      if (tileset.fitsGrid)
        density_ = std::max({density_, picture->size.x / grid.tileSize.x, picture->size.y / grid.tileSize.y});
      for (const Gid flags : {Gid{0}, flippedDiagonally, turned120}) {
        const Rect box = place({}, gid | flags, picture->size).bounds({0, 0, 1, 1});
        const Vec2 from = Vec2{box.x, box.y} - grid.anchor({});
        low = {std::min(low.x, from.x), std::min(low.y, from.y)};
        high = {std::max(high.x, from.x + box.width), std::max(high.y, from.y + box.height)};
      }
    };
    include(0);
    for (const auto& [id, tile] : tileset.tiles) {
      if (tile.image != AssetId::none) include(id);
      if (tile.animation.size() > 1) animated_.push_back(tileset.firstGid + id);
    }
  }
  reach_ = {low.x, low.y, high.x - low.x, high.y - low.y};
}

const Tileset* MapAsset::tilesetOf(Gid gid) const {
  const auto after = std::ranges::upper_bound(tilesets, withoutFlags(gid), {}, &Tileset::firstGid);
  return after == tilesets.begin() ? nullptr : &*(after - 1);
}

bool MapAsset::hasTile(Gid gid) const {
  const Tileset* tileset = tilesetOf(gid);
  if (tileset == nullptr) return false;
  const uint32_t id = withoutFlags(gid) - tileset->firstGid;
  return id < tileset->count || tileset->picture(id).has_value();
}

const Tile* MapAsset::tile(Gid gid) const {
  const Tileset* tileset = tilesetOf(gid);
  return tileset == nullptr ? nullptr : tileset->tile(withoutFlags(gid) - tileset->firstGid);
}

std::optional<Frame> MapAsset::frame(int32_t index, double time) const {
  const Gid gid = withoutFlags(static_cast<Gid>(index));
  const Tileset* tileset = tilesetOf(gid);
  if (tileset == nullptr) return {};
  const uint32_t id = gid - tileset->firstGid;
  return tileset->picture(momentOf(tileset->tile(id), id, time).id);
}

const TileLayer* MapAsset::findTileLayer(std::string_view name) const {
  for (const TileLayer& layer : tileLayers) {
    if (name.empty() || layer.name == name) return &layer;
  }
  return nullptr;
}

size_t MapAsset::tileCount() const {
  size_t count = 0;
  for (const TileLayer& layer : tileLayers) count += layer.cells.count();
  return count;
}

Matrix MapAsset::place(Cell cell, Gid gid, Vec2 pictureSize) const {
  const Tileset& tileset = *tilesetOf(gid);
  // Every frame of an animation is fitted to the box of the tile that has the animation.
  const auto own = tileset.picture(withoutFlags(gid) - tileset.firstGid);
  const Vec2 box = tileset.fitsGrid || !own ? grid.tileSize : own->size;
  const Vec2 scale = tileset.scaleToFit(pictureSize, box);
  const Vec2 size = pictureSize * scale;

  const bool hexagonal = grid.orientation == Orientation::hexagonal;
  const Vec2 turnedBox = !hexagonal && (gid & flippedDiagonally) != 0 ? Vec2{box.y, box.x} : box;
  const Vec2 center = grid.anchor(cell) + Vec2{turnedBox.x, -turnedBox.y} / 2 + tileset.offset * scale;
  Matrix placed = turnOf(gid, hexagonal) * Matrix::of(Rect{-size.x / 2, -size.y / 2, size.x, size.y});
  placed.x += center.x;
  placed.y += center.y;
  return placed;
}

double MapAsset::nextChange(Gid gid, double time) const {
  return animated_.empty() ? never : momentOf(tile(gid), 0, time).end;
}

double MapAsset::nextChange(double time) const {
  double soonest = never;
  for (const Gid gid : animated_) soonest = std::min(soonest, nextChange(gid, time));
  return soonest;
}

}  // namespace orrery
