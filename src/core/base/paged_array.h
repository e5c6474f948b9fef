#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace orrery {

/// An array that grows a page at a time, so elements never move. Doubling would also leave old blocks behind,
/// and wasm memory cannot shrink.
template <class T>
class PagedArray {
 public:
  static constexpr uint32_t pageSize = 256;

  /// `grow` must have been called for this index.
  T& operator[](uint32_t index) { return (*pages_[index / pageSize])[index % pageSize]; }
  const T& operator[](uint32_t index) const { return (*pages_[index / pageSize])[index % pageSize]; }

  /// The element at `index`, after making room for it.
  T& grow(uint32_t index) {
    while (index >= capacity()) pages_.push_back(std::make_unique<std::array<T, pageSize>>());
    return (*this)[index];
  }

  [[nodiscard]] uint32_t capacity() const { return static_cast<uint32_t>(pages_.size()) * pageSize; }

 private:
  std::vector<std::unique_ptr<std::array<T, pageSize>>> pages_;
};

}  // namespace orrery
