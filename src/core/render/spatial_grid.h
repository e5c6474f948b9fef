#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/paged_array.h"

namespace orrery {

/// A spatial hash: finds the items near a rectangle in time that depends on how many are near, not on how
/// many there are. Items are small integers. Each is stored once, by its corner, in the finest of several
/// grids whose cells are at least its size. The cells are hashed, so the world has no edge. A query searches
/// one group of items.
class SpatialGrid {
 public:
  /// The item must not be in the grid, and the group must be below 2^28.
  void insert(uint32_t item, uint32_t group, const Rect& bounds);
  /// Returns whether the item was in the grid.
  bool remove(uint32_t item);

  /// Appends every item that overlaps `area`, and a few others, each once and in no particular order.
  void query(uint32_t group, const Rect& area, std::vector<uint32_t>& items) const;

 private:
  static constexpr uint32_t none = UINT32_MAX;
  /// The last level is a single cell, for whatever is too large for the others.
  static constexpr uint32_t levels = 8;

  struct Cell {
    /// The cell's coordinates wrap around, so very distant cells coincide. That keeps an item to 16 bytes.
    uint16_t x = 0, y = 0;
    /// The group and the level.
    uint32_t plane = none;
    friend bool operator==(Cell, Cell) = default;
  };

  /// Items whose cells share a bucket form a doubly linked list, so that nothing is allocated as they move.
  struct Entry {
    Cell cell;
    uint32_t previous = none, next = none;
  };

  [[nodiscard]] size_t bucketOf(Cell cell) const;
  void link(uint32_t item);
  void queryPlane(uint32_t plane, const Rect& area, std::vector<uint32_t>& items) const;

  PagedArray<Entry> entries_;
  std::vector<uint32_t> buckets_;
  std::array<uint32_t, levels> counts_{};
  size_t size_ = 0;
};

}  // namespace orrery
