#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

namespace orrery {

struct SortKey {
  uint64_t key = 0;
  size_t partner = 0;
};

/// A buffer for the keys of one sort. It is reused, since an ordinary frame must not allocate.
std::span<SortKey> sortKeys(size_t count);
/// Sets each key's `partner`. Swapping each item with its partner, from first to last, then sorts the items.
void findSortingSwaps(std::span<SortKey> keys);

/// A stable sort by a whole number or an id. Each use of std::sort adds 4 kB to the wasm, so all callers
/// share this one.
template <class Items, class KeyOf>
void sortBy(Items& items, const KeyOf& keyOf) {
  const auto keyAt = [&](size_t index) {
    const auto key = keyOf(items[index]);
    return static_cast<uint64_t>(key) ^ (std::is_signed_v<decltype(key)> ? uint64_t{1} << 63 : 0);
  };
  size_t sorted = 1;
  while (sorted < items.size() && keyAt(sorted - 1) <= keyAt(sorted)) sorted++;
  if (sorted >= items.size()) return;
  const std::span<SortKey> keys = sortKeys(items.size());
  for (size_t i = 0; i < keys.size(); i++) keys[i].key = keyAt(i);
  findSortingSwaps(keys);
  for (size_t i = 0; i < keys.size(); i++) std::swap(items[i], items[keys[i].partner]);
}

}  // namespace orrery
