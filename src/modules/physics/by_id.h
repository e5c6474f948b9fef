#pragma once

#include <vector>
#include "core/base/sorting.h"

namespace orrery {

/// Puts rigids or parts in the order of their entities' ids, which is the same in every run.
template <class T>
void sortById(std::vector<T*>& items) {
  sortBy(items, [](const T* item) { return item->entity->id; });
}

}  // namespace orrery
