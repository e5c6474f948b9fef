#include "core/base/sorting.h"

#include <algorithm>
#include <vector>

namespace orrery {
namespace {

std::vector<SortKey> keysInUse;
std::vector<SortKey> merged;

void mergeSort(std::span<SortKey> keys) {
  if (keys.size() < 2) return;
  const std::span<SortKey> first = keys.first(keys.size() / 2);
  const std::span<SortKey> second = keys.subspan(first.size());
  mergeSort(first);
  mergeSort(second);
  if (first.back().key <= second.front().key) return;
  std::ranges::merge(first, second, merged.begin(), {}, &SortKey::key, &SortKey::key);
  std::copy_n(merged.begin(), keys.size(), keys.begin());
}

}  // namespace

std::span<SortKey> sortKeys(size_t count) {
  keysInUse.resize(count);
  return keysInUse;
}

void findSortingSwaps(std::span<SortKey> keys) {
  for (size_t i = 0; i < keys.size(); i++) keys[i].partner = i;
  merged.resize(keys.size());
  mergeSort(keys);
  // The item that belongs at this index may have been moved by an earlier swap.
  for (size_t i = 0; i < keys.size(); i++) {
    while (keys[i].partner < i) keys[i].partner = keys[keys[i].partner].partner;
  }
}

}  // namespace orrery
