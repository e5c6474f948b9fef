#include "core/render/spatial_grid.h"

#include <algorithm>
#include <cmath>

#include "core/base/hasher.h"

namespace orrery {
namespace {

double cellSide(uint32_t level) { return 64 << (2 * level); }

/// Along one axis.
int64_t cellAt(double at, uint32_t level, uint32_t levels) {
  constexpr double limit = 1 << 30;
  if (level == levels - 1) return 0;
  return static_cast<int64_t>(std::max(-limit, std::min(limit, std::floor(at / cellSide(level)))));
}

}  // namespace

size_t SpatialGrid::bucketOf(Cell cell) const {
  return static_cast<size_t>(scramble(std::bit_cast<uint64_t>(cell))) & (buckets_.size() - 1);
}

void SpatialGrid::link(uint32_t item) {
  Entry& entry = entries_[item];
  uint32_t& head = buckets_[bucketOf(entry.cell)];
  entry.previous = none;
  entry.next = head;
  if (head != none) entries_[head].previous = item;
  head = item;
}

void SpatialGrid::insert(uint32_t item, uint32_t group, const Rect& bounds) {
  // Items share cells, so half as many buckets are plenty.
  if (++size_ > 2 * buckets_.size()) {
    buckets_.assign(std::max<size_t>(64, buckets_.size() * 2), none);
    for (uint32_t other = 0; other < entries_.capacity(); other++) {
      if (entries_[other].cell.plane != none) link(other);
    }
  }
  uint32_t level = 0;
  while (level < levels - 1 && !(std::max(bounds.width, bounds.height) <= cellSide(level))) level++;
  entries_.grow(item).cell = {static_cast<uint16_t>(cellAt(bounds.x, level, levels)),
                              static_cast<uint16_t>(cellAt(bounds.y, level, levels)), group * levels + level};
  counts_[level]++;
  link(item);
}

bool SpatialGrid::remove(uint32_t item) {
  if (item >= entries_.capacity() || entries_[item].cell.plane == none) return false;
  Entry& entry = entries_[item];
  (entry.previous == none ? buckets_[bucketOf(entry.cell)] : entries_[entry.previous].next) = entry.next;
  if (entry.next != none) entries_[entry.next].previous = entry.previous;
  counts_[entry.cell.plane % levels]--;
  size_--;
  entry = {};
  return true;
}

void SpatialGrid::query(uint32_t group, const Rect& area, std::vector<uint32_t>& items) const {
  for (uint32_t level = 0; level < levels; level++) {
    if (counts_[level] > 0) queryPlane(group * levels + level, area, items);
  }
}

void SpatialGrid::queryPlane(uint32_t plane, const Rect& area, std::vector<uint32_t>& items) const {
  const uint32_t level = plane % levels;
  const int64_t left = cellAt(area.x - cellSide(level), level, levels);
  const int64_t top = cellAt(area.y - cellSide(level), level, levels);
  const int64_t columns = std::min<int64_t>(cellAt(area.right(), level, levels) - left + 1, 1 << 16);
  const int64_t rows = std::min<int64_t>(cellAt(area.bottom(), level, levels) - top + 1, 1 << 16);
  // A very large view covers more cells than the grid has items.
  if (columns * rows > entries_.capacity()) {
    for (uint32_t item = 0; item < entries_.capacity(); item++) {
      const Cell cell = entries_[item].cell;
      if (cell.plane == plane && static_cast<uint16_t>(cell.x - left) < columns &&
          static_cast<uint16_t>(cell.y - top) < rows) {
        items.push_back(item);
      }
    }
    return;
  }
  for (int64_t row = 0; row < rows; row++) {
    for (int64_t column = 0; column < columns; column++) {
      const Cell cell{static_cast<uint16_t>(left + column), static_cast<uint16_t>(top + row), plane};
      for (uint32_t item = buckets_[bucketOf(cell)]; item != none; item = entries_[item].next) {
        if (entries_[item].cell == cell) items.push_back(item);
      }
    }
  }
}

}  // namespace orrery
