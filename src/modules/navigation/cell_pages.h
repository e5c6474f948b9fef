#pragma once

#include <array>
#include <memory>
#include <vector>

#include "modules/maps/map_grid.h"

namespace orrery {

/// A value for each cell of a box. Memory is spent only on the squares that are used.
template <class T>
class CellPages {
 public:
  explicit CellPages(const CellBox& box)
      : box_(box),
        columns_((box.right - box.left + side - 1) / side),
        pages_(static_cast<size_t>(columns_) * ((box.bottom - box.top + side - 1) / side)) {}

  /// The cell must be in the box.
  T& operator[](Cell cell) {
    const auto x = static_cast<uint32_t>(cell.x - box_.left);
    const auto y = static_cast<uint32_t>(cell.y - box_.top);
    std::unique_ptr<Page>& page = pages_[y / side * columns_ + x / side];
    if (page == nullptr) [[unlikely]] {
      page = std::make_unique<Page>();
      ++used_;
    }
    return (*page)[y % side * side + x % side];
  }

  [[nodiscard]] size_t bytes() const { return used_ * sizeof(Page) + pages_.size() * sizeof(void*); }

 private:
  static constexpr int32_t side = 16;
  using Page = std::array<T, static_cast<size_t>(side) * side>;

  CellBox box_;
  int32_t columns_;
  std::vector<std::unique_ptr<Page>> pages_;
  size_t used_ = 0;
};

}  // namespace orrery
